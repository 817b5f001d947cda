package io.mcmc.models.basic.markov;

import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A Markov chain on named states.
 *
 * @param transitions row i holds the probabilities of going from state i to each state, and sums to 1
 */
record FiniteChain(List<String> states, double[][] transitions) {
    int size() {
        return states.size();
    }

    /** The distribution one step later. */
    double[] step(double[] distribution) {
        return times(distribution, transitions);
    }

    /** The distribution so many steps later, by repeated squaring. */
    double[] after(double[] distribution, int steps) {
        double[] result = distribution;
        double[][] power = transitions;
        for (int left = steps; left > 0; left >>= 1) {
            if ((left & 1) == 1) {
                result = times(result, power);
            }
            double[][] squared = new double[size()][];
            for (int i = 0; i < size() && left > 1; i++) {
                squared[i] = times(power[i], power);
            }
            power = squared;
        }
        return result;
    }

    /** The states visited, from the start to the last step. */
    int[] simulate(double[] initial, int steps, RandomGenerator random) {
        int[] path = new int[steps + 1];
        for (int step = 0; step <= steps; step++) {
            path[step] = pick(step == 0 ? initial : transitions[path[step - 1]], random);
        }
        return path;
    }

    static double[] normalised(double[] weights) {
        double total = Arrays.stream(weights).sum();
        return Arrays.stream(weights).map(weight -> weight / total).toArray();
    }

    /** Renormalises the product, or squaring would double its rounding error each time. */
    private static double[] times(double[] distribution, double[][] matrix) {
        double[] product = new double[distribution.length];
        Kernels.scalar().combine(product, matrix, distribution, product, product.length);
        return normalised(product);
    }

    private static int pick(double[] probabilities, RandomGenerator random) {
        double left = random.nextDouble();
        int picked = 0;
        for (int state = 0; state < probabilities.length && left >= 0; state++) {
            picked = probabilities[state] > 0 ? state : picked;
            left -= probabilities[state];
        }
        return picked;
    }
}
