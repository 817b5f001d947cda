package io.mcmc.models.latent.trait;

import io.mcmc.math.simd.Elementary;
import io.mcmc.models.latent.input.Indicator;

/** The {@link Link}s one cell at a time, for work that goes subject by subject. Values are an {@link Indicator}'s. */
final class CellLikelihood {
    /** A smaller difference of rough probabilities is mostly error. */
    private static final double SMALL_ROUGH_CHANCE = 1e-9;

    private CellLikelihood() {}

    /** The chance of an ordered cell, which has lost digits if it is small; 0 for a continuous one. */
    static double chance(Traits traits, int column, double value, double eta, double[] natural) {
        if (levels(traits, column) == 0) {
            return 0;
        }
        if (traits.binary() == Link.BOUNDED_LOGIT) {
            double range = 1 - natural[0] - natural[1];
            return natural[value == 0 ? 1 : 0] + range / (1 + Elementary.exp(value == 0 ? eta : -eta));
        }
        return Curves.Normal.cdf(cutpoint(traits, column, value + 1, natural) - eta)
                - Curves.Normal.cdf(cutpoint(traits, column, value, natural) - eta);
    }

    /** The exact log likelihood, without a continuous cell's normalising term. */
    static double log(Traits traits, int column, double value, double eta, double[] natural) {
        if (levels(traits, column) == 0) {
            return -0.5 * natural[traits.slots()[column]] * (value - eta) * (value - eta);
        }
        return traits.binary() == Link.BOUNDED_LOGIT
                ? Math.log(chance(traits, column, value, eta, natural))
                : Link.logBetween(
                        cutpoint(traits, column, value, natural) - eta,
                        cutpoint(traits, column, value + 1, natural) - eta);
    }

    /** Writes roughly the log likelihood's slope by η, and its negative curvature, which is never below 0. */
    static void derivatives(Traits traits, int column, double value, double eta, double[] natural, double[] out) {
        if (levels(traits, column) == 0) {
            out[1] = natural[traits.slots()[column]];
            out[0] = out[1] * (value - eta);
        } else if (traits.binary() == Link.BOUNDED_LOGIT) {
            double curve = Curves.Logistic.rough(value == 0 ? -eta : eta);
            double range = 1 - natural[0] - natural[1];
            out[1] = range * curve * (1 - curve);
            out[0] = (value == 0 ? -out[1] : out[1]) / (natural[value == 0 ? 1 : 0] + range * curve);
            out[1] = Math.max(out[1], out[0] * out[0]);
        } else {
            double lower = cutpoint(traits, column, value, natural) - eta;
            double upper = cutpoint(traits, column, value + 1, natural) - eta;
            double chance = Curves.Normal.roughCdf(upper) - Curves.Normal.roughCdf(lower);
            if (chance > SMALL_ROUGH_CHANCE) {
                double atLower = Curves.Normal.roughDensity(lower) / chance;
                double atUpper = Curves.Normal.roughDensity(upper) / chance;
                out[0] = atLower - atUpper;
                out[1] = Math.max(0, Math.min(1, out[0] * out[0] + upper * atUpper - lower * atLower));
            } else {
                out[0] = lower > 0 ? lower : upper;
                out[1] = 1;
            }
        }
    }

    private static int levels(Traits traits, int column) {
        return traits.answers().columns().get(column).levels();
    }

    /** The cutpoint below a level. */
    private static double cutpoint(Traits traits, int column, double level, double[] natural) {
        if (level <= 1) {
            return level == 0 ? -LinkParameters.FAR : 0;
        }
        return levels(traits, column) == 2 ? LinkParameters.FAR : natural[traits.slots()[column] + (int) level - 1];
    }
}
