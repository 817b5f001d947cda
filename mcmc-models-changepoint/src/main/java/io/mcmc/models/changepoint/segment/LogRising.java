package io.mcmc.models.changepoint.segment;

import io.mcmc.math.distribution.StandardNormal;
import org.apache.commons.numbers.gamma.LogGamma;

/** The log of Γ(base + n) / Γ(base) for whole numbers n, from a table or else Stirling's series. */
final class LogRising {
    private static final int TABULATED = 4096;

    private final double base;
    private final double[] table = new double[TABULATED];
    private final double shift;

    LogRising(double base) {
        this.base = base;
        for (int n = 1; n < TABULATED; n++) {
            table[n] = table[n - 1] + Math.log(base + (n - 1));
        }
        shift = StandardNormal.LOG_NORMALISER - LogGamma.value(base);
    }

    double of(double n) {
        if (n < TABULATED) {
            return table[(int) n];
        }
        double x = base + n;
        return (x - 0.5) * Math.log(x) - x + 1 / (12 * x) + shift;
    }
}
