package io.mcmc.models.popdyn.surplus;

import io.mcmc.math.simd.Elementary;

/**
 * The Pella-Tomlinson curve, which is Schaefer's at shape 2 and Fox's at shape 1. A depletion is biomass over the
 * capacity K.
 */
record Production(double rate, double capacity, double shape) {
    /** Nearer to 1 than this, a plain exponential would lose digits. */
    private static final double NEAR_FOX = 1e-3;

    /** {@code (P^(m-1) - 1) / (m - 1)}, given P and its log. */
    double crowding(double depletion, double logDepletion) {
        if (shape == 2) {
            return depletion - 1;
        }
        double power = shape - 1;
        if (Math.abs(power) > NEAR_FOX) {
            return (Elementary.exp(power * logDepletion) - 1) / power;
        }
        return power == 0 ? logDepletion : Math.expm1(power * logDepletion) / power;
    }

    /** The depletion a year on, before process error; 0 or less if the catch was not there to take. */
    double remaining(double depletion, double crowding, double caught) {
        return depletion - rate * depletion * crowding - caught / capacity;
    }

    /** The log of {@link #remaining}; not finite if nothing remains. */
    double next(double logDepletion, double caught) {
        double depletion = Elementary.exp(logDepletion);
        return Elementary.log(remaining(depletion, crowding(depletion, logDepletion), caught));
    }

    /** The slope of {@link #remaining} in the log of the depletion. */
    double slope(double depletion, double crowding) {
        return depletion * (1 - rate * (1 + shape * crowding));
    }

    /** The yearly surplus, in the units of the catch. */
    double surplus(double biomass) {
        double depletion = biomass / capacity;
        return biomass == 0 ? 0 : -rate * biomass * crowding(depletion, Elementary.log(depletion));
    }

    double biomassAtMsy() {
        return capacity * (shape == 2 ? 0.5 : Elementary.exp(shape == 1 ? -1 : -Elementary.log(shape) / (shape - 1)));
    }

    double harvestRateAtMsy() {
        return rate / shape;
    }
}
