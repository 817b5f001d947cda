package io.mcmc.math.sample;

import io.mcmc.api.Draws;
import java.util.Arrays;

/** Ways to lay out one quantity's draws, which come by chain and then iteration. */
public final class Chains {
    private Chains() {}

    public static int shortest(Draws draws) {
        int shortest = Integer.MAX_VALUE;
        for (int chain = 0; chain < draws.chains(); chain++) {
            shortest = Math.min(shortest, draws.length(chain));
        }
        return shortest;
    }

    public static int total(Draws draws) {
        int total = 0;
        for (int chain = 0; chain < draws.chains(); chain++) {
            total = Math.addExact(total, draws.length(chain));
        }
        return total;
    }

    /** The chains end to end. */
    public static double[] pooled(double[][] chains) {
        int total = 0;
        for (double[] chain : chains) {
            total += chain.length;
        }
        double[] pooled = new double[total];
        int at = 0;
        for (double[] chain : chains) {
            System.arraycopy(chain, 0, pooled, at, chain.length);
            at += chain.length;
        }
        return pooled;
    }

    /** At most so many of the values, evenly spaced. */
    public static double[] spaced(double[] values, int most) {
        double[] some = new double[Math.min(most, values.length)];
        Arrays.setAll(some, i -> values[(int) ((long) i * values.length / some.length)]);
        return some;
    }

    /** The last draws of each chain. A chain that already has that length is not copied. */
    public static double[][] last(double[][] chains, int length) {
        double[][] last = chains.clone();
        for (int c = 0; c < last.length; c++) {
            if (last[c].length != length) {
                last[c] = Arrays.copyOfRange(last[c], last[c].length - length, last[c].length);
            }
        }
        return last;
    }

    /** The halves of equally long chains end to end, followed by the middle draw of each if the length is odd. */
    public static double[] split(double[][] chains) {
        int length = chains[0].length;
        int half = length / 2;
        double[] split = new double[chains.length * length];
        for (int c = 0; c < chains.length; c++) {
            System.arraycopy(chains[c], 0, split, 2 * c * half, half);
            System.arraycopy(chains[c], length - half, split, (2 * c + 1) * half, half);
            if (length % 2 == 1) {
                split[2 * chains.length * half + c] = chains[c][half];
            }
        }
        return split;
    }

    /** How many draws are NaN or infinite. */
    public static int countNonFinite(double[][] chains) {
        int count = 0;
        for (double[] chain : chains) {
            for (double value : chain) {
                if (!Double.isFinite(value)) {
                    count++;
                }
            }
        }
        return count;
    }
}
