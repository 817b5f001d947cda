package io.mcmc.stress;

import java.util.List;
import java.util.random.RandomGenerator;

/** Awkward stocks, broods, censuses and capture histories. */
final class PopulationProblems {
    static final List<Kind> KINDS = List.of(
            new Kind("conflicting-indices", random -> stock(random, 2, true)),
            new Kind(
                    "conflict-without-process-error",
                    random -> stock(random, 2, true).option("process-error", "none")),
            new Kind(
                    "depleted-without-process-error",
                    random -> stock(random, 1, false)
                            .option("process-error", "none")
                            .option("shape", random.nextBoolean() ? "fox" : "schaefer")),
            new Kind(
                    "three-indices-free-shape", random -> stock(random, 3, true).option("shape", "estimate")),
            new Kind(
                    "wrong-initial-depletion", random -> stock(random, 1, false).option("initial-depletion", 0.5)),
            new Kind("recruits-on-a-plateau", random -> broods(random, 30, 20).option("form", "beverton-holt")),
            new Kind("few-broods", random -> broods(random, 2, random.nextInt(4, 8))),
            new Kind(
                    "ricker-with-a-regime-shift",
                    random -> broods(random, 6, 25).option("residuals", "ar1")),
            new Kind(
                    "cycling-counts",
                    random -> census(random, random.nextDouble(1.8, 2.6), false).option("form", "ricker")),
            new Kind(
                    "gompertz-with-a-miscount",
                    random -> census(random, 0.3, false).option("form", "gompertz")),
            new Kind(
                    "sparse-poisson-counts", random -> census(random, 0.2, true).option("observation", "poisson")),
            new Kind(
                    "few-recaptures",
                    random -> histories(random, 30).option("phi", "time").option("p", "time")),
            new Kind("transients", random -> histories(random, 300).option("phi", "time")));

    private PopulationProblems() {}

    private static double noise(RandomGenerator random, double sd) {
        return Math.exp(sd * random.nextGaussian());
    }

    private static double unit(RandomGenerator random) {
        return Math.pow(10, random.nextDouble(-1, 7));
    }

    /** An overfished stock. In a conflict the second index stays flat. Later indices have gaps. */
    private static Problem stock(RandomGenerator random, int indices, boolean conflict) {
        Problem problem = new Problem("surplus-production")
                .option("index", String.join(",", List.of("a", "b", "c").subList(0, indices)))
                .option("resilience", "medium")
                .row("year", "catch", "a", "b", "c");
        double capacity = unit(random);
        double rate = random.nextDouble(0.2, 0.7);
        double pressure = random.nextDouble(1.3, 2.1);
        double sd = random.nextDouble(0.05, 0.2);
        int years = random.nextInt(15, 41);
        double depletion = 1;
        for (int t = 0; t < years; t++) {
            double harvest = pressure * rate / 2 * Math.min(1, 1.5 * (t + 1) / years);
            problem.row(
                    1980 + t,
                    harvest * depletion * capacity,
                    depletion * noise(random, sd),
                    t % 7 == 3 ? Double.NaN : 50 * (conflict ? 1 : depletion) * noise(random, sd),
                    t % 2 == 0 ? Double.NaN : Math.sqrt(depletion) * noise(random, 0.25));
            depletion *= (1 + rate * (1 - depletion) - harvest) * noise(random, 0.02);
        }
        return problem;
    }

    /** Beverton-Holt recruits, whose level shifts half-way. */
    private static Problem broods(RandomGenerator random, double alpha, int years) {
        Problem problem = new Problem("stock-recruit").row("year", "spawners", "recruits");
        double unfished = unit(random);
        double shift = noise(random, 0.7);
        for (int t = 0; t < years; t++) {
            double share = random.nextDouble(0.2, 1.2);
            double recruits = alpha * share / (1 + (alpha - 1) * share) * noise(random, 0.5);
            problem.row(1990 + t, share * unfished, recruits * unfished * (2 * t < years ? 1 : shift));
        }
        return problem;
    }

    /** Ricker growth, with gaps and one count five times too large. Sparse counts are of a handful of animals. */
    private static Problem census(RandomGenerator random, double rate, boolean sparse) {
        Problem problem = new Problem("population-growth").row("year", "count");
        double capacity = sparse ? 3 : unit(random);
        double share = random.nextDouble(0.2, 1.5);
        int years = random.nextInt(10, 31);
        int miscounted = random.nextInt(years);
        for (int t = 0; t < years; t++) {
            double count = capacity * share * noise(random, 0.2) * (t == miscounted ? 5 : 1);
            boolean missed = t > 5 && random.nextDouble() < 0.2;
            problem.row(2000 + t, missed ? Double.NaN : sparse ? Math.floor(count * random.nextExponential()) : count);
            share *= Math.exp(rate * (1 - share)) * noise(random, 0.1);
        }
        return problem;
    }

    /** A third of the animals leave at once, which the model does not allow for. */
    private static Problem histories(RandomGenerator random, int animals) {
        Problem problem = new Problem("cjs").row("ch", "freq").row("110000", 1);
        double survival = random.nextDouble(0.4, 0.97);
        double capture = random.nextDouble(0.1, 0.9);
        for (int i = 0; i < animals; i++) {
            StringBuilder history = new StringBuilder("0".repeat(random.nextInt(5)) + "1");
            boolean present = i % 3 > 0;
            while (history.length() < 6) {
                present &= random.nextDouble() < survival;
                history.append(present && random.nextDouble() < capture ? '1' : '0');
            }
            problem.row(history, 1);
        }
        return problem;
    }
}
