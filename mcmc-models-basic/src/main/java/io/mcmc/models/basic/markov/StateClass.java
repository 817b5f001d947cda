package io.mcmc.models.basic.markov;

import io.mcmc.math.simd.Kernels;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/**
 * States that can all reach one another.
 *
 * @param closed whether no transition leads out
 * @param period the greatest common divisor of the lengths of its cycles; 0 if it has none
 */
record StateClass(int[] members, boolean closed, int period) {
    /** A chain's classes, in the order of their first states. */
    static List<StateClass> of(FiniteChain chain) {
        BitSet[] reach = reach(chain.transitions());
        List<StateClass> classes = new ArrayList<>();
        for (int state = 0; state < chain.size(); state++) {
            int from = state;
            int[] members =
                    reach[from].stream().filter(to -> reach[to].get(from)).toArray();
            if (members[0] == state) {
                boolean closed = members.length == reach[state].cardinality();
                classes.add(new StateClass(members, closed, period(within(chain, members))));
            }
        }
        return classes;
    }

    /**
     * A closed class's stationary distribution over all the chain's states, by the state reduction of Grassmann, Taksar
     * and Heyman. It never subtracts, so it stays accurate however rare a transition is.
     */
    double[] stationary(FiniteChain chain) {
        double[][] p = within(chain, members);
        for (int last = p.length - 1; last > 0; last--) {
            double leaving = Kernels.scalar().sum(p[last], last);
            for (int i = 0; i < last; i++) {
                p[i][last] /= leaving;
                Kernels.axpy(p[i][last], p[last], p[i], 0, last);
            }
        }
        double[] weights = new double[chain.size()];
        weights[members[0]] = 1;
        for (int next = 1; next < p.length; next++) {
            for (int i = 0; i < next; i++) {
                weights[members[next]] += weights[members[i]] * p[i][next];
            }
            // Rescaling at each state keeps a long chain with a strong drift from overflowing.
            weights = FiniteChain.normalised(weights);
        }
        return weights;
    }

    boolean contains(int state) {
        return Arrays.binarySearch(members, state) >= 0;
    }

    /** The states that each can reach in any number of steps, none included. */
    private static BitSet[] reach(double[][] transitions) {
        BitSet[] reach = new BitSet[transitions.length];
        for (int from = 0; from < reach.length; from++) {
            reach[from] = new BitSet();
            for (int to = 0; to < reach.length; to++) {
                reach[from].set(to, from == to || transitions[from][to] > 0);
            }
        }
        for (int via = 0; via < reach.length; via++) {
            for (BitSet reached : reach) {
                if (reached.get(via)) {
                    reached.or(reach[via]);
                }
            }
        }
        return reach;
    }

    private static double[][] within(FiniteChain chain, int[] members) {
        return Arrays.stream(members)
                .mapToObj(from -> Arrays.stream(members)
                        .mapToDouble(to -> chain.transitions()[from][to])
                        .toArray())
                .toArray(double[][]::new);
    }

    /** Each transition that does not lead one level deeper in a breadth-first search closes a cycle. */
    private static int period(double[][] transitions) {
        int[] level = new int[transitions.length];
        level[0] = 1;
        BigInteger period = BigInteger.ZERO;
        Deque<Integer> pending = new ArrayDeque<>(List.of(0));
        while (!pending.isEmpty() && !period.equals(BigInteger.ONE)) {
            int from = pending.remove();
            for (int to = 0; to < level.length; to++) {
                if (transitions[from][to] > 0 && level[to] == 0) {
                    level[to] = level[from] + 1;
                    pending.add(to);
                } else if (transitions[from][to] > 0) {
                    period = period.gcd(BigInteger.valueOf(level[from] + 1L - level[to]));
                }
            }
        }
        return period.intValue();
    }
}
