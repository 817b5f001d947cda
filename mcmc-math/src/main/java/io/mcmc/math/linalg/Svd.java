package io.mcmc.math.linalg;

/**
 * A singular value decomposition by one-sided Jacobi rotations, which find small singular values to high relative
 * accuracy. For a positive semi-definite matrix it is also the eigendecomposition.
 *
 * @param values one for each column, largest first
 * @param right the orthonormal right singular vectors, in the same order
 */
public record Svd(double[] values, double[][] right) {
    private static final int MOST_SWEEPS = 60;

    /** Decomposes the matrix with these columns. */
    public static Svd ofColumns(double[][] columns) {
        int width = columns.length;
        double[][] images = new double[width][];
        double[] squares = new double[width];
        for (int j = 0; j < width; j++) {
            images[j] = columns[j].clone();
        }
        double[][] vectors = Matrices.identity(width);
        boolean rotated = true;
        for (int sweep = 0; sweep <= MOST_SWEEPS; sweep++) {
            for (int j = 0; j < width; j++) {
                squares[j] = Matrices.dot(images[j], images[j]);
            }
            if (!rotated) {
                break;
            }
            rotated = sweep(images, vectors, squares);
        }
        double[] values = new double[width];
        double[][] right = new double[width][];
        for (int rank = 0; rank < width; rank++) {
            int largest = 0;
            for (int j = 1; j < width; j++) {
                largest = squares[j] > squares[largest] ? j : largest;
            }
            values[rank] = Math.sqrt(Math.max(0, squares[largest]));
            right[rank] = vectors[largest];
            squares[largest] = Double.NEGATIVE_INFINITY;
        }
        return new Svd(values, right);
    }

    private static boolean sweep(double[][] images, double[][] vectors, double[] squares) {
        boolean rotated = false;
        for (int p = 0; p < images.length; p++) {
            for (int q = p + 1; q < images.length; q++) {
                double overlap = Matrices.dot(images[p], images[q]);
                double lengths = Math.sqrt(squares[p]) * Math.sqrt(squares[q]);
                // A column that is only the rounding left by its partner has no direction to correct.
                if (Math.abs(overlap) > 1e-14 * lengths && lengths > 1e-30 * (squares[p] + squares[q])) {
                    double cotangent = (squares[q] - squares[p]) / (2 * overlap);
                    double tangent =
                            Math.copySign(1, cotangent) / (Math.abs(cotangent) + Math.sqrt(1 + cotangent * cotangent));
                    rotate(images[p], images[q], tangent);
                    rotate(vectors[p], vectors[q], tangent);
                    squares[p] -= tangent * overlap;
                    squares[q] += tangent * overlap;
                    rotated = true;
                }
            }
        }
        return rotated;
    }

    private static void rotate(double[] p, double[] q, double tangent) {
        double cosine = 1 / Math.sqrt(1 + tangent * tangent);
        double sine = tangent * cosine;
        for (int i = 0; i < p.length; i++) {
            double first = p[i];
            double second = q[i];
            p[i] = cosine * first - sine * second;
            q[i] = sine * first + cosine * second;
        }
    }
}
