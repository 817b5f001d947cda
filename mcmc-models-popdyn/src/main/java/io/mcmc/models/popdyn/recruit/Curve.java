package io.mcmc.models.popdyn.recruit;

import io.mcmc.api.Support;
import io.mcmc.math.simd.Elementary;
import io.mcmc.models.popdyn.common.PriorReader;
import io.mcmc.models.popdyn.common.Unknown;
import java.util.Arrays;
import java.util.List;

/** How recruitment falls below {@code alpha S} as spawners crowd. */
enum Curve {
    RICKER,
    BEVERTON_HOLT;

    /** In the order of {@link #referencePoints}. */
    static final List<String> REFERENCE_POINTS = List.of("Umsy", "Smsy", "Seq", "MSY");

    /**
     * Alpha, with a default prior about the recruits per spawner that were seen. A Beverton-Holt stock on its plateau
     * shows only alpha / beta, so that the priors alone say how far above those alpha may be.
     */
    Unknown productivity(PriorReader priors, double meanLogRatio) {
        return this == RICKER
                ? lognormal(priors, "alpha", meanLogRatio, 1.5)
                : lognormal(priors, "alpha", meanLogRatio + 1, 2);
    }

    /**
     * Beta, with a default prior for its product with the most spawners seen. In an unfished stock that is log(alpha) for
     * Ricker's curve but alpha - 1 for Beverton and Holt's, and under heavy fishing it is a fraction of those.
     */
    Unknown crowding(PriorReader priors, double mostSpawners) {
        double logScale = -Math.log(mostSpawners);
        return this == RICKER ? lognormal(priors, "beta", logScale, 1) : lognormal(priors, "beta", logScale + 1, 2);
    }

    private static Unknown lognormal(PriorReader priors, String name, double meanLog, double sdLog) {
        return priors.get(name, Support.POSITIVE, PriorReader.lognormal(meanLog, sdLog), Math.exp(meanLog));
    }

    /** What is taken from log recruitment at {@code beta S}. */
    double loss(double crowding) {
        return this == RICKER ? crowding : Elementary.log(1 + crowding);
    }

    double lossSlope(double crowding) {
        return this == RICKER ? 1 : 1 / (1 + crowding);
    }

    /** Writes them from a position on; all are 0 for a stock that cannot replace itself. */
    void referencePoints(double logProductivity, double beta, double[] out, int from) {
        if (logProductivity <= 0) {
            Arrays.fill(out, from, from + REFERENCE_POINTS.size(), 0);
            return;
        }
        double logEscaping = this == RICKER ? logLambert(1 - logProductivity) : -logProductivity / 2;
        double yieldPerSpawner = Math.expm1(-logEscaping);
        double harvestRate = yieldPerSpawner / (1 + yieldPerSpawner);
        double spawners = (this == RICKER ? harvestRate : yieldPerSpawner) / beta;
        out[from] = harvestRate;
        out[from + 1] = spawners;
        out[from + 2] = (this == RICKER ? logProductivity : yieldPerSpawner * (yieldPerSpawner + 2)) / beta;
        out[from + 3] = spawners * yieldPerSpawner;
    }

    /**
     * The log of Lambert's W at {@code exp(logArgument)}, for an argument below e (Scheuerell 2016). Its equation is
     * convex, so Newton's steps fall steadily to the root from 0.
     */
    private static double logLambert(double logArgument) {
        double log = 0;
        for (double step = 1; step > 1e-9 * (1 - log); log -= step) {
            double value = Elementary.exp(log);
            step = (value + log - logArgument) / (value + 1);
        }
        return log;
    }
}
