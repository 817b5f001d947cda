package io.mcmc.stress;

import io.mcmc.math.distribution.Variates;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;

/** Series with too many or too few breaks for the fit, short regimes, odd units and calendar years. */
final class ChangePointProblems {
    static final List<Kind> KINDS = List.of(
            new Kind("linear-change-quiet-regime", ChangePointProblems::quietRegime),
            new Kind("linear-change-unequal-steps", ChangePointProblems::unequalSteps),
            new Kind("linear-change-calendar-trend", ChangePointProblems::calendarTrend),
            new Kind("linear-change-outliers", ChangePointProblems::outliers),
            new Kind("linear-change-ties", ChangePointProblems::ties),
            new Kind("poisson-change-bursts", ChangePointProblems::bursts),
            new Kind("poisson-change-overdispersed", ChangePointProblems::overdispersed),
            new Kind("binary-change-rare", ChangePointProblems::rare),
            new Kind("probit-change-separated", ChangePointProblems::separated),
            new Kind("ordered-probit-change-sparse", ChangePointProblems::sparseCategories));

    private ChangePointProblems() {}

    private interface Response {
        double at(int row, double x);
    }

    /** With a calendar year, and a standard normal x. */
    private static Problem series(
            String model, String formula, Object breaks, int rows, RandomGenerator random, Response response) {
        Problem problem = new Problem(model)
                .option("formula", formula)
                .option("m", breaks)
                .row("year", "x", "y");
        for (int row = 0; row < rows; row++) {
            double x = random.nextGaussian();
            problem.row(1900 + row, x, response.at(row, x));
        }
        return problem;
    }

    /** 1 in a run of rows at a random place, and 0 elsewhere. */
    private static IntToDoubleFunction run(int rows, int length, RandomGenerator random) {
        int start = random.nextInt(1, rows - length);
        return row -> row >= start && row < start + length ? 1 : 0;
    }

    private static IntToDoubleFunction step(int rows, RandomGenerator random) {
        int start = random.nextInt(2, rows - 1);
        return row -> row >= start ? 1 : 0;
    }

    private static Problem quietRegime(RandomGenerator random) {
        int rows = random.nextInt(700, 1000);
        IntToDoubleFunction quiet = run(rows, random.nextInt(4, 30), random);
        IntToDoubleFunction step = step(rows, random);
        return series("linear-change", "y ~ 1", 3, rows, random, (row, x) -> {
            return step.applyAsDouble(row) + x * (1 - 0.99 * quiet.applyAsDouble(row));
        });
    }

    private static Problem unequalSteps(RandomGenerator random) {
        int rows = random.nextInt(15, 120);
        IntToDoubleFunction large = step(rows, random);
        IntToDoubleFunction small = step(rows, random);
        double size = Math.pow(10, random.nextDouble(1, 4));
        double unit = Math.pow(10, random.nextDouble(-8, 8));
        return series("linear-change", "y ~ 1", "0..4", rows, random, (row, x) -> {
            return unit * (1000 + size * large.applyAsDouble(row) + 2 * small.applyAsDouble(row) + x);
        });
    }

    /** Growth that no straight lines fit. */
    private static Problem calendarTrend(RandomGenerator random) {
        int rows = random.nextInt(20, 100);
        double growth = random.nextDouble(1, 5) / rows;
        return series("linear-change", "y ~ year", random.nextInt(1, 4), rows, random, (row, x) -> {
            return Math.exp(growth * row + 0.05 * x);
        });
    }

    private static Problem outliers(RandomGenerator random) {
        int rows = random.nextInt(10, 100);
        return series("linear-change", "y ~ x", random.nextInt(1, 4), rows, random, (row, x) -> {
            return row % 9 == 4 ? Double.NaN : x + Math.tan(Math.PI * random.nextDouble());
        });
    }

    private static Problem ties(RandomGenerator random) {
        int rows = random.nextInt(20, 120);
        IntToDoubleFunction step = step(rows, random);
        double sd = random.nextDouble(0.1, 0.6);
        return series("linear-change", "y ~ 1", random.nextInt(1, 4), rows, random, (row, x) -> {
            return Math.rint(3 * step.applyAsDouble(row) + sd * x);
        });
    }

    /** Two bursts in a long series, and breaks for only one. */
    private static Problem bursts(RandomGenerator random) {
        int rows = random.nextInt(2500, 6000);
        IntToDoubleFunction first = run(rows, random.nextInt(1, 4), random);
        IntToDoubleFunction second = run(rows, random.nextInt(5, 40), random);
        return series("poisson-change", "y ~ 1", random.nextInt(2, 4), rows, random, (row, x) -> {
            return (double) Variates.poisson(random, 2 + 9 * first.applyAsDouble(row) + 2 * second.applyAsDouble(row));
        });
    }

    private static Problem overdispersed(RandomGenerator random) {
        int rows = random.nextInt(15, 70);
        double level = random.nextDouble(-2, 6);
        return series("poisson-change", "y ~ year", random.nextInt(1, 4), rows, random, (row, x) -> {
            return (double) Variates.poisson(random, Math.exp(level + x));
        });
    }

    private static Problem rare(RandomGenerator random) {
        int rows = random.nextBoolean() ? random.nextInt(12, 60) : random.nextInt(2500, 5000);
        IntToDoubleFunction streak = run(rows, random.nextInt(1, 6), random);
        return series("binary-change", "y ~ 1", "0..3", rows, random, (row, x) -> {
            return x > 2 ? 1 : streak.applyAsDouble(row);
        });
    }

    /** x decides the response, one way and then the other. */
    private static Problem separated(RandomGenerator random) {
        int rows = random.nextInt(12, 70);
        IntToDoubleFunction step = step(rows, random);
        return series("probit-change", "y ~ x", random.nextInt(1, 3), rows, random, (row, x) -> {
            return x > 0 ? step.applyAsDouble(row) : 1 - step.applyAsDouble(row);
        });
    }

    /** Each regime lacks some categories. */
    private static Problem sparseCategories(RandomGenerator random) {
        int rows = random.nextInt(20, 60);
        IntToDoubleFunction step = step(rows, random);
        return series("ordered-probit-change", "y ~ x", random.nextInt(1, 3), rows, random, (row, x) -> {
            return Math.max(
                    1,
                    Math.min(5, Math.rint(1.7 + 2.5 * step.applyAsDouble(row) + x / 2 + random.nextGaussian(0, 0.5))));
        });
    }
}
