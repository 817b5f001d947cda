package io.mcmc.models.popdyn.surplus;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.simd.Elementary;
import io.mcmc.math.simd.Kernels;
import io.mcmc.models.popdyn.common.LogProduct;
import io.mcmc.models.popdyn.statespace.StateSpace;

/** The equations of a {@link Stock}. */
final class StockDynamics implements StateSpace.Dynamics {
    /** In the linearisation only, the log gives way to its tangent below this share of the next year's state. */
    private static final double LEAST_SHARE = 0.4;

    private final Stock stock;
    private final Readings readings;
    private final double[] catches;
    private final double[] weights;
    private final double constant;
    private Production production = new Production(1, 1, 1);
    private double logCapacity;
    private double firstMean;
    private double sd;

    StockDynamics(Stock stock) {
        this.stock = stock;
        readings = stock.readings();
        catches = stock.fishery().catches();
        weights = new double[readings.size()];
        constant = -readings.size() * StandardNormal.LOG_NORMALISER
                - Kernels.scalar().sum(readings.logs(), readings.size());
    }

    @Override
    public void set(double[] values) {
        production = stock.production(values);
        logCapacity = Elementary.log(production.capacity());
        firstMean = Elementary.log(stock.initialDepletion(values));
        sd = stock.processSd(values);
        for (int i = 0; i < weights.length; i++) {
            weights[i] = 1 / stock.variance(values, i);
        }
    }

    @Override
    public double firstMean() {
        return firstMean;
    }

    @Override
    public double firstSd() {
        return sd;
    }

    @Override
    public double processSd() {
        return sd;
    }

    @Override
    public double next(int time, double state) {
        return production.next(state, catches[time]);
    }

    @Override
    public void linearise(double[] path, double[] intercepts, double[] slopes) {
        double depletion = Elementary.exp(path[0]);
        for (int t = 0; t < catches.length; t++) {
            double crowding = production.crowding(depletion, path[t]);
            double remaining = production.remaining(depletion, crowding, catches[t]);
            double following = Elementary.exp(path[t + 1]);
            double about = remaining > LEAST_SHARE * following ? remaining : LEAST_SHARE * following;
            double inverse = 1 / about;
            slopes[t + 1] = production.slope(depletion, crowding) * inverse;
            intercepts[t + 1] = Elementary.log(about) + (remaining - about) * inverse - slopes[t + 1] * path[t];
            depletion = following;
        }
    }

    @Override
    public void observe(double[] path, double[] values, double[] precisions) {
        double[] logs = readings.logs();
        for (int i = 0; i < logs.length; i++) {
            values[i] = logs[i] - logCapacity;
        }
        System.arraycopy(weights, 0, precisions, 0, weights.length);
    }

    @Override
    public double logLikelihood(double[] path, double[] offsets) {
        LogProduct precision = new LogProduct();
        double sum = constant;
        for (int i = 0; i < weights.length; i++) {
            sum += logTerm(i, path[readings.times()[i]], offsets);
            precision.times(weights[i]);
        }
        return sum + precision.log() / 2;
    }

    @Override
    public double logTerm(int reading, double state, double[] offsets) {
        double residual = readings.logs()[reading] - logCapacity - offsets[readings.series()[reading]] - state;
        return -0.5 * weights[reading] * residual * residual;
    }
}
