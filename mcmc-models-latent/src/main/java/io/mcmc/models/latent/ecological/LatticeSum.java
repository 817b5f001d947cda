package io.mcmc.models.latent.ecological;

import io.mcmc.math.simd.Elementary;
import io.mcmc.sampling.independence.LogWeights;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** The posterior given the rows' levels and variances, summed over every choice of one point of each table's lattice. */
interface LatticeSum {
    /** Its logarithm, without the powers of the variances. */
    double logTotal();

    /** A point for each table, by the terms of the sum. */
    int[] draw(RandomGenerator random);

    /** Whether a choice of points is among the terms. */
    default boolean includes(int[] points) {
        return true;
    }

    /** For exchangeable tables, whose sums multiply. */
    final class Product implements LatticeSum {
        private final double[][] terms;

        Product(Lattice[] lattices, double[] levels, double[] variances) {
            terms = new double[lattices.length][];
            for (int t = 0; t < terms.length; t++) {
                terms[t] = lattices[t].logMass().clone();
                for (int g = 0; g < 2; g++) {
                    double[] theta = lattices[t].theta()[g];
                    double pull = 0.5 / variances[g];
                    for (int i = 0; i < theta.length; i++) {
                        terms[t][i] -= pull * (theta[i] - levels[g]) * (theta[i] - levels[g]);
                    }
                }
            }
        }

        @Override
        public double logTotal() {
            return Arrays.stream(terms).mapToDouble(LogWeights::total).sum();
        }

        @Override
        public int[] draw(RandomGenerator random) {
            return Arrays.stream(terms)
                    .mapToInt(each -> LogWeights.pick(LogWeights.shares(each), random))
                    .toArray();
        }
    }

    /**
     * For tables in a series, by the forward recursion of a hidden Markov model. Each
     * point is reached only from a band of the previous table's points.
     */
    final class Forward implements LatticeSum {
        /** A band ends where its terms are this far below the largest, in logs. It affects only the efficiency. */
        private static final double DEPTH = 7;

        private final Lattice[] lattices;
        private final Neighbours series;
        private final int[] order;
        private final double[] variances;

        /** By step in the series and point: the log sum so far, and the ends of the band. */
        private final double[][] sums;

        private final int[][] firsts;
        private final int[][] lasts;

        Forward(Lattice[] lattices, Neighbours series, double[] variances) {
            this.lattices = lattices;
            this.series = series;
            this.variances = variances;
            order = series.order();
            sums = new double[order.length][];
            firsts = new int[order.length][];
            lasts = new int[order.length][];
            sums[0] = lattices[order[0]].logMass();
            for (int step = 1; step < order.length; step++) {
                advance(step);
            }
        }

        /** The terms by which one step's points are reached. */
        private record Transition(double[] sums, double[][] from, double[][] to, double firstPull, double secondPull) {
            double term(int source, int target) {
                return sums[source] - cost(source, target);
            }

            double cost(int source, int target) {
                double first = to[0][target] - from[0][source];
                double second = to[1][target] - from[1][source];
                return firstPull * first * first + secondPull * second * second;
            }
        }

        private Transition transition(int step) {
            double half = series.weight(order[step - 1], order[step]) / 2;
            return new Transition(
                    sums[step - 1],
                    lattices[order[step - 1]].theta(),
                    lattices[order[step]].theta(),
                    half / variances[0],
                    half / variances[1]);
        }

        private void advance(int step) {
            Transition transition = transition(step);
            double[] here = lattices[order[step]].logMass().clone();
            int sources = sums[step - 1].length;
            firsts[step] = new int[here.length];
            lasts[step] = new int[here.length];
            int best = 0;
            int nearest = 0;
            for (int target = 0; target < here.length; target++) {
                // The last target's peak may have become a lesser one, so the nearest point is a second start.
                while (nearest + 1 < sources
                        && transition.cost(nearest + 1, target) <= transition.cost(nearest, target)) {
                    nearest++;
                }
                int start = transition.term(nearest, target) > transition.term(best, target) ? nearest : best;
                best = start;
                double top = transition.term(start, target);
                double sum = 1;
                for (int side = -1; side <= 1; side += 2) {
                    int source = start + side;
                    for (; source >= 0 && source < sources; source += side) {
                        double rise = transition.term(source, target) - top;
                        if (rise > 0) {
                            sum = 1 + sum * Elementary.exp(-rise);
                            top += rise;
                            best = source;
                        } else if (rise > -DEPTH) {
                            sum += Elementary.exp(rise);
                        } else {
                            break;
                        }
                    }
                    (side < 0 ? firsts : lasts)[step][target] = source - side;
                }
                here[target] += top + Elementary.log(sum);
            }
            sums[step] = here;
        }

        @Override
        public double logTotal() {
            return LogWeights.total(sums[order.length - 1]);
        }

        @Override
        public int[] draw(RandomGenerator random) {
            int[] points = new int[order.length];
            points[order[order.length - 1]] = LogWeights.pick(LogWeights.shares(sums[order.length - 1]), random);
            for (int step = order.length - 1; step > 0; step--) {
                Transition transition = transition(step);
                int target = points[order[step]];
                int first = firsts[step][target];
                double[] terms = new double[lasts[step][target] - first + 1];
                Arrays.setAll(terms, i -> transition.term(first + i, target));
                points[order[step - 1]] = first + LogWeights.pick(LogWeights.shares(terms), random);
            }
            return points;
        }

        @Override
        public boolean includes(int[] points) {
            for (int step = 1; step < order.length; step++) {
                int source = points[order[step - 1]];
                int target = points[order[step]];
                if (source < firsts[step][target] || source > lasts[step][target]) {
                    return false;
                }
            }
            return true;
        }
    }
}
