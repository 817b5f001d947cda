package io.mcmc.models.latent.ecological;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/** The sizes of many random-walk steps, each of which learns during warm-up to be accepted at the best rate. */
final class Strides {
    private static final double TARGET = 0.4;

    /** A step is two humps at plus and minus this, which wastes no proposal near 0 (Yang and Rodríguez 2013). */
    private static final double HUMP = 0.95;

    private static final double HUMP_WIDTH = Math.sqrt(12 * (1 - HUMP * HUMP));

    private final double[] sizes;
    private final RandomGenerator random;
    private double gain;

    Strides(int count, RandomGenerator random) {
        this.random = random;
        sizes = new double[count];
        Arrays.fill(sizes, 0.2);
    }

    /** Sets how fast the sizes learn; 0 ends the warm-up. */
    void learnAt(double rate) {
        gain = rate;
    }

    double propose(int move) {
        double uniform = random.nextDouble() - 0.5;
        return sizes[move] * (Math.copySign(HUMP - HUMP_WIDTH / 2, uniform) + 2 * HUMP_WIDTH * uniform);
    }

    /** Decides on a proposal. A ratio that is NaN rejects. */
    boolean accept(int move, double logRatio) {
        boolean accepted = logRatio > -random.nextExponential();
        if (gain > 0) {
            sizes[move] = Math.min(1e3, sizes[move] * (1 + gain * ((accepted ? 1 : 0) - TARGET)));
        }
        return accepted;
    }

    /** The state, for saving and restoring in place. */
    double[] sizes() {
        return sizes;
    }
}
