package io.mcmc.stress;

import io.mcmc.math.distribution.Variates;
import java.util.List;
import java.util.random.RandomGenerator;

/** Margins of 2 by 2 tables that leave much open: steps, clusters, rows of near-constant share, and tiny tables. */
final class EcologicalProblems {
    static final List<Kind> KINDS = List.of(
            new Kind("ei-dynamic-step", random -> step("ei-dynamic", random)),
            new Kind("ei-hierarchical-clusters", random -> step("ei-hierarchical", random)),
            new Kind("ei-tiny-tables", EcologicalProblems::tiny),
            new Kind("ei-aggregation-bias", EcologicalProblems::biased));

    private EcologicalProblems() {}

    /** Large tables, whose chances change part of the way along while the rows' shares drift. */
    private static Problem step(String model, RandomGenerator random) {
        Problem problem = tables(model);
        int count = random.nextInt(8, 21);
        int change = random.nextInt(2, count - 1);
        double size = Math.pow(10, random.nextDouble(3, 6));
        double drift = random.nextDouble(0.02, 0.3);
        double[] before = {random.nextDouble(0.1, 0.5), random.nextDouble(0.1, 0.5)};
        double[] after = {random.nextDouble(0.5, 0.9), random.nextBoolean() ? before[1] : random.nextDouble(0.5, 0.9)};
        for (int t = 0; t < count; t++) {
            double[] chances = t < change ? before : after;
            add(problem, size * random.nextDouble(0.8, 1.2), 0.35 + drift * t / count, chances[0], chances[1], random);
        }
        return problem;
    }

    /** A few members each, so that rows and columns are often empty. */
    private static Problem tiny(RandomGenerator random) {
        Problem problem = tables(eitherModel(random));
        double first = random.nextDouble();
        double second = random.nextDouble();
        for (int t = random.nextInt(2, 12); t > 0; t--) {
            add(problem, random.nextInt(1, 12), random.nextDouble(), first, second, random);
        }
        return problem;
    }

    /** The chances depend on the rows' shares, which the models deny, and one table is far from the rest. */
    private static Problem biased(RandomGenerator random) {
        Problem problem = tables(eitherModel(random));
        double size = Math.pow(10, random.nextDouble(2, 4));
        double slope = random.nextDouble(-0.5, 0.5);
        for (int t = random.nextInt(8, 25); t > 0; t--) {
            double share = random.nextDouble(0.02, 0.7);
            add(problem, size, share, t == 5 ? 0.99 : 0.5 + slope * share, t == 5 ? 0.9 : 0.05 + share / 2, random);
        }
        return problem;
    }

    private static String eitherModel(RandomGenerator random) {
        return random.nextBoolean() ? "ei-dynamic" : "ei-hierarchical";
    }

    private static Problem tables(String model) {
        return new Problem(model).row("r0", "r1", "c0", "c1");
    }

    private static void add(Problem problem, double size, double share, double p0, double p1, RandomGenerator random) {
        int total = (int) size;
        int first = (int) Math.round(total * share);
        long column = Variates.binomial(random, first, p0) + Variates.binomial(random, total - first, p1);
        problem.row(first, total - first, column, total - column);
    }
}
