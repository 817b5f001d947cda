package io.mcmc.sampling.move;

import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.linalg.Svd;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.RunningMoments;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Learns a posterior's shape over windows of doubling length, each in the standard coordinates of the last. With
 * gradients it takes the geometric mean of the draws' covariance and the inverse of the gradients', which is exact for
 * a normal target as soon as the draws span the space.
 */
final class ShapeAdaptation {
    private static final int LARGEST_DENSE = 120;
    private static final int FIRST_WINDOW = 12;

    private final boolean mayCorrelate;
    private Ellipse shape;
    private int stepsLeft;
    private int window;
    private RunningMoments draws;
    private RunningMoments gradients;

    /** Adapts over the given number of steps, and then no more. */
    ShapeAdaptation(Ellipse initial, int steps, boolean mayCorrelate) {
        shape = initial;
        stepsLeft = steps;
        this.mayCorrelate = mayCorrelate;
        window = FIRST_WINDOW;
        draws = newMoments();
        gradients = newMoments();
    }

    Ellipse shape() {
        return shape;
    }

    private boolean isDense() {
        return mayCorrelate && shape.dimension() <= LARGEST_DENSE && window >= 2 * shape.dimension() + 20;
    }

    private RunningMoments newMoments() {
        return new RunningMoments(shape.dimension(), isDense());
    }

    /** Notes a draw, with its gradient in standard coordinates if there is one, and says if the shape has changed. */
    boolean observe(double[] point, double @Nullable [] gradient) {
        if (stepsLeft <= 0) {
            return false;
        }
        stepsLeft--;
        draws.add(shape.standardise(point), 1);
        if (gradient != null) {
            gradients.add(gradient, 1);
        }
        if (draws.weight() < window) {
            return false;
        }
        Optional<Ellipse> correlated = isDense() ? correlated() : Optional.empty();
        shape = shape.compose(correlated.orElseGet(this::rescaled));
        window = stepsLeft / 5 < window ? stepsLeft : 2 * window;
        draws = newMoments();
        gradients = newMoments();
        return true;
    }

    private Ellipse rescaled() {
        double[] scales = new double[shape.dimension()];
        double trust = draws.weight() / (draws.weight() + 5);
        for (int i = 0; i < scales.length; i++) {
            double steepness = gradients.variance(i);
            double variance = steepness > 0 ? Math.sqrt(draws.variance(i) / steepness) : draws.variance(i);
            scales[i] = variance > 0 && Double.isFinite(variance) ? Math.pow(variance, trust / 2) : 1;
        }
        return Ellipse.diagonal(draws.mean(), scales);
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
