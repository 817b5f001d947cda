package io.mcmc.models.popdyn.statespace;

import io.mcmc.models.popdyn.common.LogProduct;
import java.util.Arrays;

/**
 * Turns noise into a path that fits the readings, for one thread (Richard and Zhang 2007; Guarniero, Johansen and Lee
 * 2017). A backward sweep of the linearised model says what later readings ask of each state. The path is then drawn
 * forward from the exact dynamics, each step tilted by that, and weighed against the exact joint density.
 */
final class GuidedPath {
    /** The furthest that one pass may move a state, which keeps a poor linearisation from running away. */
    private static final double LONGEST_STEP = 1.5;

    private final Guide guide;
    private final StateSpace.Form form;
    private final StateSpace.Dynamics dynamics;
    private final Offsets offsets;
    private final int[] times;
    private final int[] series;
    private final int states;
    private final int width;

    private final double[] anchor;
    private final double[] intercepts;
    private final double[] slopes;
    private final double[] readings;
    private final double[] weights;

    /** With offsets Q, the readings from time t on have log density {@code x (pull - coupling Q) - precision x^2 / 2}. */
    private final double[] precisions;

    private final double[] pulls;
    private final double[] couplings;
    private final double[] coupling;

    /** The share of each state's process variance that those readings leave. */
    private final double[] shrinks;

    private final double[] bestOffsets;

    GuidedPath(Guide guide) {
        this.guide = guide;
        StateSpace space = guide.space();
        form = space.form();
        dynamics = space.newDynamics();
        offsets = new Offsets(guide);
        times = space.times();
        series = space.series();
        states = guide.anchor().path().length;
        width = guide.offsetPriors().size();
        anchor = new double[states];
        intercepts = new double[states];
        slopes = new double[states];
        readings = new double[times.length];
        weights = new double[times.length];
        precisions = new double[states];
        pulls = new double[states];
        couplings = new double[states * width];
        coupling = new double[width];
        shrinks = new double[states];
        bestOffsets = new double[width];
    }

    /** From a particle's point and noise, sets all the rest. */
    void complete(Particle particle) {
        link(particle, false);
    }

    /** From a particle's point, path and offsets, sets its noise and weight. */
    void recover(Particle particle) {
        link(particle, true);
    }

    void link(Particle particle, boolean recover) {
        double logWeight = guide.parametrisation().toValues(particle.point, particle.values);
        if (Double.isFinite(logWeight)) {
            dynamics.set(particle.values);
            logWeight += form.hasProcessError() ? guided(particle, recover) : determined(particle, recover);
        }
        if (Double.isFinite(logWeight)) {
            logWeight += dynamics.logLikelihood(particle.path, particle.offsets);
        }
        particle.logWeight = Double.isFinite(logWeight) ? logWeight : Double.NEGATIVE_INFINITY;
    }

    private double determined(Particle particle, boolean recover) {
        double[] path = particle.path;
        path[0] = dynamics.firstMean();
        for (int t = 1; t < states; t++) {
            path[t] = dynamics.next(t - 1, path[t - 1]);
            if (!Double.isFinite(path[t])) {
                return Double.NEGATIVE_INFINITY;
            }
        }
        dynamics.observe(path, readings, weights);
        offsets.reset();
        for (int i = 0; i < times.length; i++) {
            offsets.add(series[i], readings[i] - path[times[i]], weights[i]);
        }
        if (form == StateSpace.Form.CONCENTRATED) {
            return offsets.fit(particle.offsets) ? 0 : Double.NEGATIVE_INFINITY;
        }
        return offsets.link(particle, recover);
    }

    private double guided(Particle particle, boolean recover) {
        System.arraycopy(guide.anchor().path(), 0, anchor, 0, states);
        sweep(true);
        for (int pass = 0; pass < guide.passes(); pass++) {
            if (width == 0 || offsets.fit(bestOffsets)) {
                moveAnchor(bestOffsets);
            }
            sweep(true);
        }
        if (width == 0) {
            return forward(particle, recover);
        }
        double logWeight = offsets.link(particle, recover);
        if (!Double.isFinite(logWeight)) {
            return logWeight;
        }
        // The offsets say where the path lies, which can be far from where it lies on average.
        moveAnchor(particle.offsets);
        sweep(false);
        return logWeight + forward(particle, recover);
    }

    private double sd(int time) {
        return time == 0 ? dynamics.firstSd() : dynamics.processSd();
    }

    private void sweep(boolean forOffsets) {
        dynamics.linearise(anchor, intercepts, slopes);
        intercepts[0] = dynamics.firstMean();
        dynamics.observe(anchor, readings, weights);
        offsets.reset();
        Arrays.fill(coupling, 0);
        double precision = 0;
        double pull = 0;
        int reading = times.length - 1;
        for (int t = states - 1; t >= 0; t--) {
            for (; reading >= 0 && times[reading] == t; reading--) {
                precision += weights[reading];
                pull += weights[reading] * readings[reading];
                if (width > 0) {
                    coupling[series[reading]] += weights[reading];
                    offsets.add(series[reading], readings[reading], weights[reading]);
                }
            }
            double variance = sd(t) * sd(t);
            double shrink = 1 / (1 + precision * variance);
            precisions[t] = precision;
            pulls[t] = pull;
            shrinks[t] = shrink;
            if (forOffsets) {
                passToOffsets(shrink * (intercepts[t] + pull * variance), shrink * variance);
            }
            for (int j = 0; j < width; j++) {
                couplings[t * width + j] = coupling[j];
                coupling[j] *= slopes[t] * shrink;
            }
            pull = slopes[t] * shrink * (pull - precision * intercepts[t]);
            precision *= slopes[t] * slopes[t] * shrink;
        }
    }

    /** Integrates a state out of the offsets' terms, given its mean and variance when they and the last state are 0. */
    private void passToOffsets(double mean, double variance) {
        for (int j = 0; j < width; j++) {
            double scaled = variance * coupling[j];
            double[] row = offsets.precision[j];
            for (int k = 0; k <= j; k++) {
                row[k] -= scaled * coupling[k];
            }
            offsets.pull[j] -= mean * coupling[j];
        }
    }

    /** The slope, at a state, of the log density of the readings from its time on. */
    private double tilt(int t, double state, double[] atOffsets) {
        double tilt = pulls[t];
        for (int j = 0; j < width; j++) {
            tilt -= couplings[t * width + j] * atOffsets[j];
        }
        return tilt - precisions[t] * state;
    }

    /** A Gauss-Newton step: the anchor goes towards the linearised model's most likely path. */
    private void moveAnchor(double[] atOffsets) {
        double state = 0;
        for (int t = 0; t < states; t++) {
            double mean = intercepts[t] + slopes[t] * state;
            state = mean + shrinks[t] * sd(t) * sd(t) * tilt(t, mean, atOffsets);
            double step = state - anchor[t];
            anchor[t] += Math.abs(step) < LONGEST_STEP ? step : Math.copySign(LONGEST_STEP, step);
        }
    }

    /** Works in process errors of unit variance, so that the weight stays exact as their sd goes to 0. */
    private double forward(Particle particle, boolean recover) {
        double[] path = particle.path;
        int first = particle.noise.length - states;
        double squares = 0;
        LogProduct shrinkage = new LogProduct();
        for (int t = 0; t < states; t++) {
            double mean = t == 0 ? dynamics.firstMean() : dynamics.next(t - 1, path[t - 1]);
            if (!Double.isFinite(mean)) {
                return Double.NEGATIVE_INFINITY;
            }
            double sd = sd(t);
            double drift = shrinks[t] * sd * tilt(t, mean, particle.offsets);
            double spread = Math.sqrt(shrinks[t]);
            if (recover) {
                particle.noise[first + t] = ((path[t] - mean) / sd - drift) / spread;
            }
            double noise = particle.noise[first + t];
            double error = drift + spread * noise;
            path[t] = mean + sd * error;
            squares += noise * noise - error * error;
            shrinkage.times(shrinks[t]);
        }
        return (squares + shrinkage.log()) / 2;
    }
}
