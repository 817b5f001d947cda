package io.mcmc.models.popdyn.common;

import io.mcmc.math.simd.Elementary;

/** A sum of logarithms that takes few of them, by multiplying until the product nears the range of doubles. */
public final class LogProduct {
    private double product = 1;
    private double sum;

    public void times(double factor) {
        double next = product * factor;
        if (next > 1e-200 && next < 1e200) {
            product = next;
        } else {
            sum += Elementary.log(product) + Elementary.log(factor);
            product = 1;
        }
    }

    public double log() {
        return sum + Elementary.log(product);
    }
}
