package io.mcmc.stress;

import java.util.List;
import java.util.StringJoiner;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;

/** Awkward written densities, and small or oddly scaled samples for the models of one sample. */
final class BasicProblems {
    static final List<Kind> KINDS = List.of(
            new Kind("density-two-scales", random -> mixture(random, 0, power(random, 0.5, 3))),
            new Kind(
                    "density-two-places",
                    random -> mixture(random, random.nextDouble(4, 60), power(random, -0.5, 0.5))),
            new Kind("density-banana", BasicProblems::banana),
            new Kind("density-heavy-tail", BasicProblems::heavyTail),
            new Kind("density-at-bounds", BasicProblems::atBounds),
            new Kind("density-cauchy-location", BasicProblems::cauchyLocation),
            new Kind("normal-odd-units", random -> normal(random, power(random, -8, 8))),
            new Kind("normal-conflict", random -> conflict(random, "normal(")),
            new Kind("normal-heavy-conflict", random -> conflict(random, "student_t(3,")),
            new Kind("beta-binomial-rare", BasicProblems::rare),
            new Kind(
                    "gamma-poisson-sparse",
                    random -> sample(
                            new Problem("gamma-poisson"),
                            random.nextInt(1, 9),
                            () -> Math.floor(power(random, -3, 1)))),
            new Kind("normal-normal-conflict", BasicProblems::knownVariance),
            new Kind("dirichlet-multinomial-sparse", BasicProblems::sparseCells));

    private BasicProblems() {}

    /** Ten to a uniform power. */
    static double power(RandomGenerator random, double least, double most) {
        return Math.pow(10, random.nextDouble(least, most));
    }

    private static Problem mixture(RandomGenerator random, double shift, double width) {
        Problem problem = new Problem("density");
        StringJoiner first = new StringJoiner("*");
        StringJoiner second = new StringJoiner("*");
        for (int i = random.nextInt(1, 7); i > 0; i--) {
            problem.option("parameter", "x" + i);
            first.add("dnorm(x" + i + ")");
            second.add("dnorm(x" + i + "," + shift * random.nextDouble(0.5, 1) + ","
                    + width * random.nextDouble(0.7, 1.4) + ")");
        }
        return problem.option("log-density", "log(" + first + "+" + power(random, -1, 1) + "*" + second + ")");
    }

    private static Problem banana(RandomGenerator random) {
        return new Problem("density")
                .option("parameter", "x")
                .option("parameter", "y")
                .option(
                        "log-density",
                        "-x^2/2 + dnorm(y, x^2*" + random.nextDouble(0.2, 2) + "," + power(random, -0.7, 0.3)
                                + ", log=TRUE)");
    }

    private static Problem heavyTail(RandomGenerator random) {
        return new Problem("density")
                .option("parameter", "x")
                .option("parameter", "y")
                .option(
                        "log-density",
                        "dt(x/" + power(random, -4, 4) + "," + random.nextDouble(1, 4)
                                + ", log=TRUE) + dcauchy(y, log=TRUE)");
    }

    private static Problem atBounds(RandomGenerator random) {
        return new Problem("density")
                .option("parameter", "0<p<1")
                .option("parameter", "s>0")
                .option(
                        "log-density",
                        "dbeta(p," + power(random, -0.6, 2) + "," + power(random, -0.5, 2) + ", log=TRUE) + dgamma(s,"
                                + power(random, -1, 1) + "," + power(random, -5, 5) + ", log=TRUE)");
    }

    private static Problem cauchyLocation(RandomGenerator random) {
        Problem problem = new Problem("density")
                .option("parameter", "m")
                .option("log-density", "sum(dcauchy(y, m, log=TRUE))")
                .row("y");
        for (int i = random.nextInt(2, 7); i > 0; i--) {
            problem.row(random.nextGaussian(0, 20));
        }
        return problem;
    }

    private static Problem sample(Problem problem, int size, DoubleSupplier value) {
        problem.option("y", "y").row("y");
        for (int i = 0; i < size; i++) {
            problem.row(value.getAsDouble());
        }
        return problem;
    }

    private static Problem normal(RandomGenerator random, double unit) {
        return sample(new Problem("normal"), random.nextInt(2, 12), () -> unit * random.nextGaussian(1000, 1));
    }

    private static Problem conflict(RandomGenerator random, String family) {
        return normal(random, 1)
                .option("prior", "mu=" + family + (1000 + power(random, 0.5, 2.5)) + "," + power(random, -1, 1) + ")");
    }

    private static Problem rare(RandomGenerator random) {
        return new Problem("beta-binomial")
                .option("y", random.nextInt(3))
                .option("n", Math.round(power(random, 0.5, 8)));
    }

    private static Problem knownVariance(RandomGenerator random) {
        return sample(new Problem("normal-normal"), random.nextInt(1, 6), () -> random.nextGaussian(1e4, 1))
                .option("sigma2", power(random, -6, 6))
                .option("mu0", 0)
                .option("tau20", power(random, -6, 6));
    }

    private static Problem sparseCells(RandomGenerator random) {
        StringJoiner counts = new StringJoiner(",").add("1");
        for (int i = random.nextInt(2, 9); i > 0; i--) {
            counts.add(Long.toString((long) power(random, -4, 5)));
        }
        return new Problem("dirichlet-multinomial").option("y", counts);
    }
}
