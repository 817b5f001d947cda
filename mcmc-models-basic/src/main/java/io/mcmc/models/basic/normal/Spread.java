package io.mcmc.models.basic.normal;

import java.util.Locale;

/** The three ways to state a normal distribution's spread, each a power of the standard deviation. */
enum Spread {
    SIGMA(1),
    SIGMA2(2),
    TAU(-2);

    final int power;

    Spread(int power) {
        this.power = power;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    double ofSigma(double sigma) {
        return switch (this) {
            case SIGMA -> sigma;
            case SIGMA2 -> sigma * sigma;
            case TAU -> 1 / (sigma * sigma);
        };
    }

    double toSigma(double value) {
        return switch (this) {
            case SIGMA -> value;
            case SIGMA2 -> Math.sqrt(value);
            case TAU -> 1 / Math.sqrt(value);
        };
    }
}
