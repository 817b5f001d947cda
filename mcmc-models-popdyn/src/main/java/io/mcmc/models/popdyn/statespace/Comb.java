package io.mcmc.models.popdyn.statespace;

import java.util.random.RandomGenerator;

/**
 * Random-walk Metropolis steps of one state at a time, for one thread. The error of a guide grows with the length of the
 * series and with the process error, whereas these steps mind neither.
 */
final class Comb {
    private static final int SWEEPS = 4;
    private static final double STEP_IN_SDS = 2.2;

    private final StateSpace.Dynamics dynamics;
    private final int[] times;
    private final double[] anchor;
    private final double[] readings;
    private final double[] weights;

    Comb(Guide guide) {
        dynamics = guide.space().newDynamics();
        times = guide.space().times();
        anchor = guide.anchor().path();
        readings = new double[times.length];
        weights = new double[times.length];
    }

    /** Changes a feasible particle's path, and nothing else. */
    void apply(Particle particle, RandomGenerator random) {
        dynamics.set(particle.values);
        dynamics.observe(anchor, readings, weights);
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            sweep(particle.path, particle.offsets, random);
        }
    }

    private void sweep(double[] path, double[] offsets, RandomGenerator random) {
        double process = 1 / (dynamics.processSd() * dynamics.processSd());
        double mean = dynamics.firstMean();
        int reading = 0;
        for (int t = 0; t < path.length; t++) {
            double before = t == 0 ? 1 / (dynamics.firstSd() * dynamics.firstSd()) : process;
            double precision = before + process;
            int first = reading;
            for (; reading < times.length && times[reading] == t; reading++) {
                precision += weights[reading];
            }
            double trial = path[t] + STEP_IN_SDS / Math.sqrt(precision) * random.nextGaussian();
            double gain = before * halfSquareFall(path[t] - mean, trial - mean);
            for (int i = first; i < reading; i++) {
                gain += dynamics.logTerm(i, trial, offsets) - dynamics.logTerm(i, path[t], offsets);
            }
            double trialMean = mean;
            if (t + 1 < path.length) {
                mean = dynamics.next(t, path[t]);
                trialMean = dynamics.next(t, trial);
                gain += process * halfSquareFall(path[t + 1] - mean, path[t + 1] - trialMean);
            }
            if (gain > -random.nextExponential()) {
                path[t] = trial;
                mean = trialMean;
            }
        }
    }

    private static double halfSquareFall(double from, double to) {
        return (from * from - to * to) / 2;
    }
}
