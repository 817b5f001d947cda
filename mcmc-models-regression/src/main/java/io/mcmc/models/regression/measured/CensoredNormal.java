package io.mcmc.models.regression.measured;

import io.mcmc.api.Quantity;
import io.mcmc.api.Support;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.models.regression.base.Outcome;
import java.util.List;
import java.util.random.RandomGenerator;

/** A normal response that is recorded at a limit whenever it passes it. The limits may be infinite. */
record CensoredNormal(double[] y, Support limits) implements Outcome {
    @Override
    public double logLikelihood(int row, double eta, double[] extras) {
        double sigma = extras[0];
        if (limits.contains(y[row])) {
            return StandardNormal.logDensity((y[row] - eta) / sigma) - Math.log(sigma);
        }
        return StandardNormal.logCdf((y[row] <= limits.lower() ? limits.lower() - eta : eta - limits.upper()) / sigma);
    }

    @Override
    public double mean(double eta, double[] extras, double trials, int category) {
        return eta + excess(limits.lower() - eta, extras[0]) - excess(eta - limits.upper(), extras[0]);
    }

    /** The mean of max(0, x) for x ~ normal(centre, sd). */
    private static double excess(double centre, double sd) {
        double z = centre / sd;
        return Double.isInfinite(centre)
                ? 0
                : centre * StandardNormal.cdf(z) + sd * Math.exp(StandardNormal.logDensity(z));
    }

    @Override
    public double simulate(double eta, double[] extras, double trials, RandomGenerator random) {
        return clamp(eta + extras[0] * random.nextGaussian(), limits);
    }

    static double clamp(double value, Support limits) {
        return Math.max(limits.lower(), Math.min(limits.upper(), value));
    }

    @Override
    public List<Quantity> derived() {
        return List.of(Quantity.positive("sigma2"));
    }

    @Override
    public double derive(int index, double[] extras) {
        return extras[0] * extras[0];
    }
}
