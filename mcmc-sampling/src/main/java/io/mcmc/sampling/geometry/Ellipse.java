package io.mcmc.sampling.geometry;

import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A centre and a shape: the map {@code x = centre + L z} from standard coordinates, in which a posterior should look
 * like a standard normal. L is lower triangular, and stored as a vector when it is diagonal. Immutable.
 */
public final class Ellipse {
    /** The dimension above which a full matrix costs more than it gains. */
    public static final int LARGEST_DENSE = 400;

    private final double[] centre;
    private final double[] diagonal;
    private final @Nullable LowerTriangle dense;
    private final double logVolume;

    private Ellipse(double[] centre, double[] diagonal, @Nullable LowerTriangle dense) {
        this.centre = centre.clone();
        this.diagonal = diagonal;
        this.dense = dense;
        double sum = 0;
        for (double scale : diagonal) {
            sum += Math.log(scale);
        }
        logVolume = dense == null ? sum : dense.logDeterminant();
    }

    public static Ellipse unit(double[] centre) {
        double[] ones = new double[centre.length];
        Arrays.fill(ones, 1);
        return diagonal(centre, ones);
    }

    public static Ellipse diagonal(double[] centre, double[] scales) {
        return new Ellipse(centre, scales.clone(), null);
    }

    private static Ellipse dense(double[] centre, LowerTriangle factor) {
        return new Ellipse(centre, new double[0], factor);
    }

    /** Empty unless the covariance is positive definite. */
    public static Optional<Ellipse> ofCovariance(double[] centre, double[][] covariance) {
        return LowerTriangle.cholesky(covariance).map(factor -> dense(centre, factor));
    }

    /** The normal approximation from the second derivatives of a log density; empty unless they are negative definite. */
    public static Optional<Ellipse> ofHessian(double[] centre, double[][] hessian) {
        return LowerTriangle.cholesky(Matrices.shifted(-1, hessian, 0))
                .flatMap(factor -> ofCovariance(centre, factor.inverseOfSquare()));
    }

    public int dimension() {
        return centre.length;
    }

    public double[] centre() {
        return centre.clone();
    }

    /** The log determinant of L. */
    public double logVolume() {
        return logVolume;
    }

    public Ellipse movedTo(double[] newCentre) {
        return new Ellipse(newCentre, diagonal, dense);
    }

    /** The ellipse with every width multiplied by a factor. */
    public Ellipse scaled(double factor) {
        double[] scales = new double[centre.length];
        Arrays.fill(scales, factor);
        return compose(diagonal(new double[centre.length], scales));
    }

    /** The standard deviation of each coordinate when the others are held. */
    double[] conditionalWidths() {
        if (dense == null) {
            return diagonal.clone();
        }
        double[][] axes = Matrices.identity(centre.length);
        double[] widths = new double[centre.length];
        for (int i = 0; i < widths.length; i++) {
            dense.solve(axes[i]);
            widths[i] = 1 / Matrices.norm(axes[i]);
        }
        return widths;
    }

    /** Adds {@code a L z} to a point. */
    public void addStep(double a, double[] z, double[] point) {
        if (dense == null) {
            addScaled(a, z, point);
        } else {
            dense.addTimes(a, z, point);
        }
    }

    /** Writes a gradient in standard coordinates: {@code L' gradient}. */
    public void standardiseGradient(double[] gradient, double[] out) {
        if (dense == null) {
            for (int i = 0; i < diagonal.length; i++) {
                out[i] = diagonal[i] * gradient[i];
            }
        } else {
            Arrays.fill(out, 0);
            dense.addTransposeTimes(1, gradient, out);
        }
    }

    /** Adds {@code a L' gradient} to a momentum. */
    public void addKick(double a, double[] gradient, double[] momentum) {
        if (dense == null) {
            addScaled(a, gradient, momentum);
        } else {
            dense.addTransposeTimes(a, gradient, momentum);
        }
    }

    private void addScaled(double a, double[] x, double[] out) {
        for (int i = 0; i < diagonal.length; i++) {
            out[i] += a * diagonal[i] * x[i];
        }
    }

    /** The point with standard coordinates {@code a z}. */
    public double[] pointAt(double a, double[] z) {
        double[] point = centre.clone();
        addStep(a, z, point);
        return point;
    }

    /** The standard coordinates of a point. */
    public double[] standardise(double[] point) {
        double[] z = Matrices.plus(point, -1, centre);
        if (dense != null) {
            dense.solve(z);
        }
        for (int i = 0; i < diagonal.length; i++) {
            z[i] /= diagonal[i];
        }
        return z;
    }

    /** The ellipse that has the given form in this one's standard coordinates. */
    public Ellipse compose(Ellipse inner) {
        double[] middle = pointAt(1, inner.centre);
        if (dense == null && inner.dense == null) {
            double[] scales = new double[centre.length];
            addScaled(1, inner.diagonal, scales);
            return diagonal(middle, scales);
        }
        return dense(middle, new LowerTriangle(Matrices.times(rows(), inner.rows())));
    }

    private double[][] rows() {
        if (dense != null) {
            return dense.rows();
        }
        double[][] rows = new double[diagonal.length][diagonal.length];
        for (int i = 0; i < diagonal.length; i++) {
            rows[i][i] = diagonal[i];
        }
        return rows;
    }

    /** The ellipse with the same variances and no correlations. */
    public Ellipse uncorrelated() {
        if (dense == null) {
            return this;
        }
        double[] scales = new double[centre.length];
        for (int i = 0; i < scales.length; i++) {
            scales[i] = Matrices.norm(dense.rows()[i]);
        }
        return diagonal(centre, scales);
    }

    public void save(DataOutput out) throws IOException {
        StoredArrays.write(out, centre);
        out.writeBoolean(dense != null);
        for (double[] row : dense == null ? new double[][] {diagonal} : dense.rows()) {
            StoredArrays.write(out, row);
        }
    }

    public static Ellipse restore(DataInput in, int dimension) throws IOException {
        double[] centre = StoredArrays.read(in, new double[dimension]);
        if (!in.readBoolean()) {
            return diagonal(centre, StoredArrays.read(in, new double[dimension]));
        }
        double[][] rows = new double[dimension][dimension];
        for (double[] row : rows) {
            StoredArrays.read(in, row);
        }
        return dense(centre, new LowerTriangle(rows));
    }
}
