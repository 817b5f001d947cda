package io.mcmc.models.regression.base;

import io.mcmc.api.Gradient;
import io.mcmc.api.Workers;
import io.mcmc.math.likelihood.Likelihood;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.sampling.geometry.Mode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the coefficients that the likelihood leaves far looser than their frame, as separated data do. Under a
 * heavy-tailed prior these range over many powers of ten.
 *
 * @param extras held at their guesses
 */
record LooseCoefficients(Likelihood likelihood, Frame frame, List<Extra> extras) implements Gradient {
    /** The sd, in the frame's units, of a normal prior that gives the likelihood a mode and otherwise has no say. */
    private static final double VAGUE = 1e4;

    /** A coefficient is loose if its sd is this many times that in the frame. */
    private static final double LOOSE = 30;

    BitSet find(Workers workers) {
        BitSet loose = new BitSet();
        Mode.near(this, new double[frame.size()], workers).ifPresent(mode -> {
            double[][] axes = Matrices.identity(frame.size());
            for (int j = 0; j < axes.length; j++) {
                double[] row = frame.whitened(axes[j]);
                double[] spread = new double[row.length];
                mode.ellipse().standardiseGradient(row, spread);
                loose.set(j, Matrices.norm(spread) > LOOSE * Matrices.norm(row));
            }
        });
        return loose;
    }

    @Override
    public double logDensity(double[] point) {
        return logDensity(point, new double[point.length]);
    }

    @Override
    public double logDensity(double[] point, double[] gradient) {
        double[] whole = Arrays.copyOf(point, point.length + extras.size());
        for (int e = 0; e < extras.size(); e++) {
            whole[point.length + e] = extras.get(e).guess();
        }
        double[] slopes = new double[whole.length];
        double value = likelihood.logDensity(whole, slopes);
        Arrays.setAll(gradient, j -> slopes[j] - point[j] / (VAGUE * VAGUE));
        return value - Matrices.dot(point, point) / (2 * VAGUE * VAGUE);
    }
}
