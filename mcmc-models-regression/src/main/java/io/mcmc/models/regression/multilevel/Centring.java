package io.mcmc.models.regression.multilevel;

import io.mcmc.api.GroupTerm;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The change from a term's columns Z to centred ones Z T, which do not depend on any variable's origin. A plain column
 * loses its mean, if the term has an intercept or a full set of indicators. A product or a power loses its least-squares
 * fit on the columns of lower degree, which is all that a shift can add to it. The determinant of T is 1.
 *
 * @param toWritten T, which takes the effects of the centred columns to those of the columns as written
 * @param toCentred its inverse
 */
record Centring(double[][] toWritten, double[][] toCentred) {
    /** Two columns that differ by less than this share of their size differ by rounding. */
    private static final double ROUNDING = 1e-13;

    static Centring none(int width) {
        return new Centring(Matrices.identity(width), Matrices.identity(width));
    }

    static Centring of(GroupTerm term) {
        List<double[]> columns = term.columns();
        int width = columns.size();
        int[] degrees = degrees(term);
        double[][] weights = Matrices.identity(width);
        List<Combination> lower = new ArrayList<>();
        List<Combination> constant = new ArrayList<>();
        for (int degree = 0; degree <= Arrays.stream(degrees).max().orElse(0); degree++) {
            List<Combination> fitOn = degree == 1 ? constant : List.copyOf(lower);
            for (int j = 0; j < width; j++) {
                if (degrees[j] == degree) {
                    Combination written = new Combination(columns.get(j), weights[j]);
                    Combination centred = written.less(fitOn);
                    weights[j] = written.leaves(centred) ? centred.weights : written.weights;
                    Combination rest = centred.less(lower);
                    if (written.leaves(rest)) {
                        lower.add(rest);
                    }
                    if (degree == 0) {
                        constant = List.of(constant.isEmpty() ? written : written.plus(1, constant.get(0)));
                    }
                }
            }
        }
        return ofNumbers(Arrays.stream(weights).flatMapToDouble(Arrays::stream).toArray());
    }

    /** T, column by column. */
    double[] numbers() {
        return Arrays.stream(Matrices.transpose(toWritten))
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    /** The inverse of {@link #numbers}. */
    static Centring ofNumbers(double[] numbers) {
        int width = (int) Math.round(Math.sqrt(numbers.length));
        double[][] columns = new double[width][];
        Arrays.setAll(columns, j -> Arrays.copyOfRange(numbers, j * width, (j + 1) * width));
        double[][] toWritten = Matrices.transpose(columns);
        // N = I - T is nilpotent, so the inverse is the finite sum of its powers.
        double[][] nilpotent = Matrices.shifted(-1, toWritten, -1);
        double[][] inverse = Matrices.identity(width);
        for (int power = 1; power < width; power++) {
            inverse = Matrices.shifted(1, Matrices.times(nilpotent, inverse), 1);
        }
        return new Centring(toWritten, inverse);
    }

    boolean isNone() {
        return Arrays.stream(Matrices.shifted(1, toWritten, -1)).allMatch(row -> Matrices.norm(row) == 0);
    }

    /** Z T. */
    List<double[]> apply(List<double[]> columns) {
        if (isNone()) {
            return columns;
        }
        List<double[]> centred = new ArrayList<>();
        for (double[] weights : Matrices.transpose(toWritten)) {
            double[] column = new double[columns.get(0).length];
            for (int j = 0; j < weights.length; j++) {
                Kernels.axpy(weights[j], columns.get(j), column, 0, column.length);
            }
            centred.add(column);
        }
        return centred;
    }

    /** The places of the intercept, or of adjacent indicators that sum to 1 in every row; empty if there are none. */
    static int[] constantColumns(List<double[]> columns) {
        for (int first = 0; first < columns.size(); first++) {
            double[] sum = new double[columns.get(first).length];
            for (int last = first; last < columns.size() && isIndicator(columns.get(last)); last++) {
                Kernels.axpy(1, columns.get(last), sum, 0, sum.length);
                if (Arrays.stream(sum).allMatch(value -> value == 1)) {
                    return IntStream.rangeClosed(first, last).toArray();
                }
            }
        }
        return new int[0];
    }

    private static boolean isIndicator(double[] column) {
        return Arrays.stream(column).allMatch(value -> value == 0 || value == 1);
    }

    /** How many variables each column multiplies: by its name if it is an interaction, and else by its values. */
    private static int[] degrees(GroupTerm term) {
        List<double[]> columns = term.columns();
        int[] degrees = term.columnNames().stream()
                .mapToInt(name -> name.split(":", -1).length)
                .toArray();
        for (int j : constantColumns(columns)) {
            degrees[j] = 0;
        }
        for (int k = 0; k < degrees.length; k++) {
            for (int i = 0; i < degrees.length; i++) {
                for (int j = 0; j <= i; j++) {
                    boolean raises = i != k && j != k && degrees[k] > 0 && degrees[i] + degrees[j] > degrees[k];
                    if (raises && isProduct(columns.get(k), columns.get(i), columns.get(j))) {
                        degrees[k] = degrees[i] + degrees[j];
                    }
                }
            }
        }
        return degrees;
    }

    private static boolean isProduct(double[] column, double[] x, double[] y) {
        return IntStream.range(0, column.length)
                .allMatch(i -> Math.abs(column[i] - x[i] * y[i]) <= ROUNDING * Math.abs(column[i]));
    }

    /** A weighted sum of the written columns. */
    private record Combination(double[] values, double[] weights) {
        Combination plus(double multiple, Combination other) {
            return new Combination(
                    Matrices.plus(values, multiple, other.values), Matrices.plus(weights, multiple, other.weights));
        }

        /** What is left by a fit on orthogonal columns. */
        Combination less(List<Combination> orthogonal) {
            Combination rest = this;
            for (Combination other : orthogonal) {
                double norm = Matrices.norm(other.values);
                rest = rest.plus(-Matrices.dot(rest.values, Matrices.scaled(1 / norm, other.values)) / norm, other);
            }
            return rest;
        }

        boolean leaves(Combination rest) {
            return Matrices.norm(rest.values) > ROUNDING * Matrices.norm(values);
        }
    }
}
