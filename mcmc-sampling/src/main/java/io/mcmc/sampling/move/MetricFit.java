package io.mcmc.sampling.move;

import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.linalg.Svd;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.RunningMoments;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Learns a posterior's shape window by window, each in the standard coordinates of the last. With
 * gradients it takes the geometric mean of the draws' covariance and the inverse of the gradients', which is exact for
 * a normal target as soon as the draws span the space.
 */
final class MetricFit {
    private static final int LARGEST_DENSE = 120;

    /** The weight of the earlier scales beside a window's, in draws. */
    private static final int MEMORY = 5;

    private final Form form;
    private Ellipse shape;
    private int window;
    private RunningMoments draws;
    private RunningMoments gradients;

    /** What is learnt. */
    enum Form {
        /** Scales, for a target so near a normal that few draws give them with little noise. */
        NEAR_NORMAL,
        /** Scales, shrunk towards the earlier ones. */
        DIAGONAL,
        /** Those, and correlations where the draws suffice. */
        CORRELATED
    }

    MetricFit(Ellipse initial, Form form) {
        shape = initial;
        this.form = form;
        window = Windows.FIRST;
        draws = newMoments();
        gradients = newMoments();
    }

    Ellipse shape() {
        return shape;
    }

    private boolean isDense() {
        return form == Form.CORRELATED && shape.dimension() <= LARGEST_DENSE && window >= 2 * shape.dimension() + 20;
    }

    private RunningMoments newMoments() {
        return new RunningMoments(shape.dimension(), isDense());
    }

    /** Notes a draw, with its gradient in standard coordinates if there is one. */
    void observe(double[] point, double @Nullable [] gradient) {
        draws.add(shape.standardise(point), 1);
        if (gradient != null) {
            gradients.add(gradient, 1);
        }
    }

    /** Renews the shape from the window's draws, and opens a window of the given length. */
    void close(int nextWindow) {
        Optional<Ellipse> correlated = isDense() ? correlated() : Optional.empty();
        shape = shape.compose(correlated.orElseGet(this::rescaled));
        window = nextWindow;
        draws = newMoments();
        gradients = newMoments();
    }

    /** The mean gradient shows how far the draws' mean lies from a normal's centre. */
    private Ellipse rescaled() {
        double[] centre = draws.mean();
        double[] pull = gradients.mean();
        double[] scales = new double[shape.dimension()];
        double trust = form == Form.NEAR_NORMAL ? 1 : draws.weight() / (draws.weight() + MEMORY);
        for (int i = 0; i < scales.length; i++) {
            double steepness = gradients.variance(i);
            double variance = steepness > 0 ? Math.sqrt(draws.variance(i) / steepness) : draws.variance(i);
            variance = variance > 0 && Double.isFinite(variance) ? variance : 1;
            centre[i] += Double.isFinite(pull[i]) ? variance * pull[i] : 0;
            scales[i] = Math.pow(variance, trust / 2);
        }
        return Ellipse.diagonal(centre, scales);
    }

    /** With {@code G = L L'} the gradients' covariance and C the draws', the mean is {@code L'⁻¹ √(L' C L) L⁻¹}. */
    private Optional<Ellipse> correlated() {
        double ridge = 1e-6 * draws.weight();
        Optional<LowerTriangle> steepness = LowerTriangle.cholesky(gradients.covariance(ridge));
        Optional<LowerTriangle> spread = LowerTriangle.cholesky(draws.covariance(ridge));
        if (steepness.isEmpty() || spread.isEmpty()) {
            return draws.ellipse(shape.dimension());
        }
        Svd svd = Svd.ofColumns(
                Matrices.times(steepness.get().columns(), spread.get().rows()));
        double[][] half = new double[shape.dimension()][];
        for (int i = 0; i < half.length; i++) {
            half[i] = Matrices.scaled(Math.sqrt(svd.values()[i]), svd.right()[i]);
            steepness.get().solveTranspose(half[i]);
        }
        return Ellipse.ofCovariance(draws.mean(), Matrices.times(Matrices.transpose(half), half));
    }
}
