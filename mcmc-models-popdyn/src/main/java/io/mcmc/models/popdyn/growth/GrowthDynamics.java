package io.mcmc.models.popdyn.growth;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.simd.Elementary;
import io.mcmc.models.popdyn.statespace.StateSpace;
import java.util.Arrays;
import org.apache.commons.numbers.gamma.LogGamma;

/** The equations of a {@link Growth}. */
final class GrowthDynamics implements StateSpace.Dynamics {
    private final Growth growth;
    private final Law law;
    private final int[] times;
    private final double[] counts;
    private final double[] logs;
    private final boolean poisson;
    private final double constant;
    private double rate;
    private double logCapacity;
    private double processSd;
    private double observationSd;
    private double precision;

    GrowthDynamics(Growth growth) {
        this.growth = growth;
        law = growth.law();
        times = growth.times();
        counts = growth.census().counts();
        poisson = growth.census().poisson();
        logs = new double[counts.length];
        double sum = 0;
        for (int i = 0; i < counts.length; i++) {
            logs[i] = counts[i] > 0 ? Elementary.log(counts[i]) : 0;
            sum += poisson
                    ? counts[i] * (logs[i] - 1) - LogGamma.value(counts[i] + 1)
                    : -logs[i] - StandardNormal.LOG_NORMALISER;
        }
        constant = sum;
    }

    @Override
    public void set(double[] values) {
        rate = growth.rate(values);
        logCapacity = growth.logCapacity(values);
        processSd = growth.processSd(values);
        observationSd = growth.observationSd(values);
        precision = 1 / (observationSd * observationSd);
    }

    @Override
    public double firstMean() {
        return growth.firstMean();
    }

    @Override
    public double firstSd() {
        return growth.firstSd();
    }

    @Override
    public double processSd() {
        return processSd;
    }

    @Override
    public double next(int time, double state) {
        return law.next(state, rate, logCapacity);
    }

    @Override
    public void linearise(double[] path, double[] intercepts, double[] slopes) {
        for (int t = 1; t < path.length; t++) {
            double next = law.next(path[t - 1], rate, logCapacity);
            slopes[t] = law.slope(path[t - 1], next, rate);
            intercepts[t] = next - slopes[t] * path[t - 1];
        }
    }

    @Override
    public void observe(double[] path, double[] values, double[] precisions) {
        if (!poisson) {
            System.arraycopy(logs, 0, values, 0, logs.length);
            Arrays.fill(precisions, precision);
            return;
        }
        for (int i = 0; i < counts.length; i++) {
            precisions[i] = Growth.abundanceOf(path[times[i]]);
            values[i] = path[times[i]] + counts[i] / precisions[i] - 1;
        }
    }

    @Override
    public double logLikelihood(double[] path, double[] offsets) {
        double sum = poisson ? constant : constant - counts.length * Elementary.log(observationSd);
        for (int i = 0; i < counts.length; i++) {
            sum += logTerm(i, path[times[i]], offsets);
        }
        return sum;
    }

    /** A Poisson term is taken relative to its peak, so that a large count keeps its digits. */
    @Override
    public double logTerm(int reading, double state, double[] offsets) {
        double gap = state - logs[reading];
        if (!poisson) {
            return -0.5 * precision * gap * gap;
        }
        return counts[reading] == 0 ? -Elementary.exp(gap) : counts[reading] * (gap + 1 - Elementary.exp(gap));
    }
}
