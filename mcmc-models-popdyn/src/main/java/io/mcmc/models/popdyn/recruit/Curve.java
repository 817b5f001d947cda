package io.mcmc.models.popdyn.recruit;

import io.mcmc.math.simd.Elementary;
import java.util.Arrays;
import java.util.List;

/** How recruitment falls below {@code alpha S} as spawners crowd. */
enum Curve {
    RICKER,
    BEVERTON_HOLT;

    /** In the order of {@link #referencePoints}. */
    static final List<String> REFERENCE_POINTS = List.of("Umsy", "Smsy", "Seq", "MSY");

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
