package io.mcmc.stress;

import static io.mcmc.stress.BasicProblems.power;

import io.mcmc.math.distribution.Variates;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.random.RandomGenerator;

/** Small regressions without group terms. Each has a predictor x in odd units and far from 0, and a noise column z. */
final class RegressionProblems {
    static final List<Kind> KINDS = List.of(
            new Kind("linear-outliers", random -> table("linear", random, 5, x -> x + cauchy(random))),
            new Kind(
                    "linear-conflict",
                    random -> table("linear", random, 6, x -> x + random.nextGaussian())
                            .option("prior", "z=student_t(3," + power(random, 0, 2) + ",0.3)")),
            new Kind("logit-leverage", random -> leverage("logit", random, 1)),
            new Kind("probit-leverage", random -> leverage("probit", random, 1)),
            new Kind("poisson-leverage", random -> leverage("poisson", random, 0)),
            new Kind("logit-separated-cauchy", RegressionProblems::separated),
            new Kind(
                    "probit-separated-weak",
                    random -> table("probit", random, 10, x -> x > 0.5 ? 1 : 0).option("prior", "weak")),
            new Kind(
                    "poisson-overdispersed",
                    random -> table("poisson", random, 12, x -> count(random, 2 + x + 2 * random.nextGaussian()))),
            new Kind(
                    "negative-binomial-sparse",
                    random ->
                            table("negative-binomial", random, 30, x -> count(random, x - 1 + random.nextGaussian()))),
            new Kind(
                    "negative-binomial-near-poisson",
                    random -> table("negative-binomial", random, 10, x -> count(random, 2 + x / 2))),
            new Kind(
                    "tobit-mostly-censored",
                    random -> table("tobit", random, 30, x -> Math.max(0, x - 0.7 + random.nextGaussian()))),
            new Kind(
                    "quantile-extreme",
                    random -> table("quantile", random, 25, x -> x + Math.exp(x / 2) * random.nextExponential())
                            .option("tau", random.nextBoolean() ? 0.05 : 0.9)),
            new Kind(
                    "ordered-probit-thin-levels",
                    random -> table(
                            "ordered-probit",
                            random,
                            25,
                            x -> Math.max(-2, Math.min(3, Math.round(x + random.nextGaussian()))))),
            new Kind(
                    "multinomial-logit-rare-choice",
                    random -> table(
                            "multinomial-logit",
                            random,
                            40,
                            x -> random.nextInt(7) == 0 ? "c" : x + cauchy(random) > 0 ? "a" : "b")),
            new Kind("svd-regression-wide", RegressionProblems::wide));

    private RegressionProblems() {}

    private static double cauchy(RandomGenerator random) {
        return Math.tan(Math.PI * random.nextDouble());
    }

    private static Object count(RandomGenerator random, double logMean) {
        return Variates.poisson(random, Math.exp(logMean));
    }

    /** From the fewest rows to three times as many, with a response that follows x in standard units. */
    private static Problem table(String model, RandomGenerator random, int fewest, DoubleFunction<Object> response) {
        Problem problem = new Problem(model).option("formula", "y ~ x + z").row("y", "x", "z");
        double unit = power(random, -4, 4);
        double origin = power(random, -1, 3);
        for (int i = random.nextInt(fewest, 3 * fewest); i > 0; i--) {
            double x = random.nextGaussian();
            problem.row(response.apply(x), unit * (origin + x), random.nextGaussian());
        }
        return problem;
    }

    /** z has no effect, so its one far value cuts the posterior off near the middle. */
    private static Problem leverage(String model, RandomGenerator random, int response) {
        return table(model, random, 60, x -> x + cauchy(random) > 0 ? 1 : 0).row(response, 0, power(random, 2, 7));
    }

    private static Problem separated(RandomGenerator random) {
        Problem problem = new Problem("logit").option("formula", "y ~ x + z").row("y", "x", "z");
        boolean complete = random.nextBoolean();
        double origin = power(random, -1, 1.5);
        for (int i = random.nextInt(20, 100); i > 0; i--) {
            double x = complete ? random.nextGaussian() : i % 4 == 0 ? 1 : 0;
            boolean success = x > 0 || (!complete && random.nextBoolean());
            problem.row(success ? 1 : 0, complete ? origin + x : x, random.nextGaussian());
        }
        return problem.option("prior", "(Intercept)=cauchy(0,10)")
                .option("prior", "x=cauchy(0,2.5)")
                .option("prior", "z=cauchy(0,2.5)");
    }

    private static Problem wide(RandomGenerator random) {
        int columns = random.nextInt(12, 25);
        Object[] cells = new Object[columns + 1];
        for (int j = 0; j <= columns; j++) {
            cells[j] = j == 0 ? "y" : "x" + j;
        }
        Problem problem =
                new Problem("svd-regression").option("formula", "y ~ .").row(cells);
        double origin = power(random, -1, 2);
        for (int i = random.nextInt(6, 12); i > 0; i--) {
            double common = random.nextGaussian(origin, 1);
            for (int j = 0; j <= columns; j++) {
                cells[j] = random.nextGaussian(common, 1);
            }
            problem.row(cells);
        }
        return problem;
    }
}
