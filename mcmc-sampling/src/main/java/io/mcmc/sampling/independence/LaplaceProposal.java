package io.mcmc.sampling.independence;

import io.mcmc.api.Density;
import io.mcmc.api.Gradient;
import io.mcmc.api.Hessian;
import io.mcmc.api.SamplingContext;
import io.mcmc.math.simd.Kernels;
import io.mcmc.sampling.geometry.Densities;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.Mode;
import java.util.List;
import java.util.Optional;

/** Makes a proposal from the normal approximations at a density's modes. */
public final class LaplaceProposal {
    private static final int PAIRS = 32;

    private LaplaceProposal() {}

    /**
     * The best trial that refitting gives.
     *
     * @param standIn a cheap estimate of the density, to weigh the pilots' draws
     */
    public static Pilot of(Density density, Optional<Density> standIn, List<Mode> modes, SamplingContext context) {
        Density estimate = standIn.orElse(density);
        int size = Math.max(600, Math.min(2000, context.effectiveDraws() / 12));
        // A density with a stand-in is too near a normal for its mean and mode to differ.
        Optional<Pilot> atMean = modes.size() == 1 && density instanceof Gradient sloped && standIn.isEmpty()
                ? Optional.of(widened(recentred(sloped, modes.get(0).ellipse(), context)))
                        .filter(moved -> Double.isFinite(Densities.at(density, moved.centre())))
                        .map(moved -> Pilot.run(estimate, Mixture.of(moved), size, context))
                : Optional.empty();
        Pilot pilot = atMean.filter(Pilot::isHardToBetter).orElseGet(() -> {
            Pilot atModes = Pilot.run(estimate, Mixture.of(modes), size, context);
            return atMean.map(atModes::or).orElse(atModes);
        });
        return pilot.refined(estimate, context);
    }

    /** A little extra width costs a few acceptances, and spares the long stays in a skewed tail that limit its ESS. */
    private static Ellipse widened(Ellipse ellipse) {
        return ellipse.scaled(1 + Math.min(0.05, 0.12 / Math.sqrt(ellipse.dimension())));
    }

    /**
     * Moves an ellipse from the mode towards the mean, where the gradient averages zero. In many dimensions the two lie
     * too far apart for importance weights to show the way. Opposite pairs of draws cancel the gradient's linear part.
     */
    private static Ellipse recentred(Gradient density, Ellipse ellipse, SamplingContext context) {
        int dimension = ellipse.dimension();
        double[][] points = new double[2 * PAIRS][];
        for (int i = 0; i < PAIRS; i++) {
            double[] z = Densities.noise(dimension, context.random());
            points[2 * i] = ellipse.pointAt(1, z);
            points[2 * i + 1] = ellipse.pointAt(-1, z);
        }
        double[][] gradients = new double[points.length][dimension];
        context.workers().forEach(points.length, i -> density.logDensity(points[i], gradients[i]));
        double[] mean = new double[dimension];
        for (double[] gradient : gradients) {
            Kernels.axpy(1.0 / gradients.length, gradient, mean, 0, dimension);
        }
        double[] step = new double[dimension];
        ellipse.standardiseGradient(mean, step);
        Ellipse moved = ellipse.movedTo(ellipse.pointAt(1, step));
        if (density instanceof Hessian curved) {
            double[][] hessian = new double[dimension][dimension];
            curved.logDensity(moved.centre(), mean, hessian);
            return Ellipse.ofHessian(moved.centre(), hessian).orElse(moved);
        }
        return moved;
    }
}
