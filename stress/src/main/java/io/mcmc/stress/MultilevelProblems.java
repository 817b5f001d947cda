package io.mcmc.stress;

import java.util.List;
import java.util.random.RandomGenerator;

/** Awkward data for the regressions that take group terms. */
final class MultilevelProblems {
    private static final String SLOPES = "x + (x | g)";
    private static final String INTERCEPTS = "x + (1 | g)";

    static final List<Kind> KINDS = List.of(
            new Kind("linear-years", random -> years(random).as("linear", SLOPES)),
            new Kind(
                    "linear-years-stated-priors", random -> stated(years(random).as("linear", SLOPES), random)),
            new Kind("years-uncorrelated", random -> years(random).as(anyFamily(random), "x + (x || g)")),
            new Kind("counts-years", random -> years(random).as(countFamily(random), SLOPES)),
            new Kind(
                    "counts-years-stated-priors",
                    random -> stated(years(random).as(countFamily(random), SLOPES), random)),
            new Kind("few-groups", MultilevelProblems::fewGroups),
            new Kind("no-group-effects", MultilevelProblems::noGroupEffects),
            new Kind("linear-precise-repeats", MultilevelProblems::preciseRepeats),
            new Kind("outlying-group", MultilevelProblems::outlyingGroup),
            new Kind("mostly-singletons", MultilevelProblems::mostlySingletons),
            new Kind("nested-or-crossed", MultilevelProblems::nestedOrCrossed),
            new Kind("linear-factor-slopes-odd-units", MultilevelProblems::factorSlopes),
            new Kind("prior-in-conflict", MultilevelProblems::conflict),
            new Kind("logit-rare-or-pure-groups", MultilevelProblems::pureGroups),
            new Kind("poisson-overdispersed", MultilevelProblems::overdispersed));

    private MultilevelProblems() {}

    private static String anyFamily(RandomGenerator random) {
        return random.nextBoolean() ? "linear" : countFamily(random);
    }

    private static String countFamily(RandomGenerator random) {
        return random.nextBoolean() ? "logit" : "poisson";
    }

    private static double logUniform(RandomGenerator random, double low, double high) {
        return Math.exp(random.nextDouble(Math.log(low), Math.log(high)));
    }

    private static Panel years(RandomGenerator random) {
        Panel panel = new Panel(random);
        panel.origin = random.nextInt(1950, 2020);
        panel.slopeSd = logUniform(random, 0.05, 1);
        return panel;
    }

    private static Problem stated(Problem problem, RandomGenerator random) {
        return switch (random.nextInt(5)) {
            case 0 -> problem.option("lkj", random.nextInt(1, 4));
            case 1 -> problem.option("prior", "sd_g=cauchy(0,2.5)");
            case 2 -> problem.option("prior", "sd_g=normal(0," + random.nextInt(5, 200) + ")");
            case 3 -> problem.option("prior", "sd_g=uniform(0,1000)");
            default -> problem.option("r", 3).option("R", logUniform(random, 0.01, 10));
        };
    }

    private static Problem fewGroups(RandomGenerator random) {
        Panel panel = new Panel(random);
        panel.groups = random.nextInt(2, 5);
        return panel.as(anyFamily(random), random.nextBoolean() ? SLOPES : INTERCEPTS);
    }

    private static Problem noGroupEffects(RandomGenerator random) {
        Panel panel = new Panel(random);
        panel.interceptSd = 0;
        panel.slopeSd = 0;
        return panel.as(anyFamily(random), SLOPES);
    }

    private static Problem preciseRepeats(RandomGenerator random) {
        Panel panel = new Panel(random);
        panel.sigma = logUniform(random, 1e-9, 1e-3);
        panel.slopeSd = random.nextBoolean() ? 0 : 0.5;
        return panel.as("linear", panel.slopeSd > 0 || random.nextBoolean() ? SLOPES : INTERCEPTS);
    }

    private static Problem outlyingGroup(RandomGenerator random) {
        Panel panel = new Panel(random);
        String family = anyFamily(random);
        panel.interceptSd = 0.1;
        panel.firstGroupShift = family.equals("linear") ? logUniform(random, 3, 300) : random.nextDouble(2, 6);
        return panel.as(family, INTERCEPTS);
    }

    private static Problem mostlySingletons(RandomGenerator random) {
        Panel panel = new Panel(random);
        panel.groups = random.nextInt(15, 30);
        panel.singletons = panel.groups - random.nextInt(1, 4);
        return panel.as(anyFamily(random), INTERCEPTS);
    }

    private static Problem nestedOrCrossed(RandomGenerator random) {
        Panel panel = new Panel(random);
        panel.groups = random.nextInt(3, 7);
        panel.crossedSd = logUniform(random, 0.05, 2);
        return panel.as(anyFamily(random), random.nextBoolean() ? "x + (1 | g/h)" : "x + (1 | g) + (1 | h)");
    }

    private static Problem factorSlopes(RandomGenerator random) {
        Panel panel = years(random);
        panel.unit = logUniform(random, 1e-6, 1e6);
        return panel.as("linear", random.nextBoolean() ? "x + (x + h | g)" : "x + (0 + h | g)");
    }

    /** The intercept's prior is several of its own sds from the data, which a larger group sd can excuse. */
    private static Problem conflict(RandomGenerator random) {
        return new Panel(random)
                .as(anyFamily(random), INTERCEPTS)
                .option("prior", "(Intercept)=normal(" + random.nextDouble(3, 9) + ",1)");
    }

    private static Problem pureGroups(RandomGenerator random) {
        Panel panel = new Panel(random);
        panel.trials = 1;
        panel.groups = random.nextInt(12, 25);
        panel.intercept = random.nextDouble(-3, 0);
        panel.interceptSd = random.nextDouble(1, 5);
        return panel.as("logit", INTERCEPTS);
    }

    private static Problem overdispersed(RandomGenerator random) {
        Panel panel = new Panel(random);
        panel.groups = random.nextInt(3, 7);
        panel.intercept = random.nextDouble(-1, 4);
        panel.rowSd = random.nextDouble(0.3, 1.5);
        return panel.as("poisson", random.nextBoolean() ? INTERCEPTS + " + (1 | obs)" : INTERCEPTS);
    }

    /** Groups g, each seen at a few steps of x and at three levels of h. A kind changes some of the settings. */
    private static final class Panel {
        private final RandomGenerator random;
        int groups;
        int singletons;
        int trials;
        double origin;
        double unit = 1;
        double intercept = 0.5;
        double interceptSd;
        double slopeSd = 0.3;
        double crossedSd;
        double firstGroupShift;
        double rowSd;
        double sigma = 0.7;

        Panel(RandomGenerator random) {
            this.random = random;
            groups = random.nextInt(5, 16);
            trials = random.nextInt(1, 8);
            interceptSd = logUniform(random, 0.3, 1.5);
        }

        Problem as(String family, String terms) {
            String response = family.equals("logit") ? "cbind(y, failures)" : "y";
            Problem problem = new Problem(family).option("formula", response + " ~ " + terms);
            problem.row("g", "h", "x", "y", "failures");
            int steps = random.nextInt(5, 13);
            double[] crossed = {0, crossedSd * random.nextGaussian(), crossedSd * random.nextGaussian()};
            for (int g = 0; g < groups; g++) {
                double level = intercept + interceptSd * random.nextGaussian() + (g == 0 ? firstGroupShift : 0);
                double slope = 0.3 + slopeSd * random.nextGaussian();
                for (int row = 0; row < (g < singletons ? 1 : steps); row++) {
                    int step = g < singletons ? random.nextInt(steps) : row;
                    double eta = level
                            + slope * (3.0 * step / steps - 1.5)
                            + crossed[step % 3]
                            + rowSd * random.nextGaussian();
                    double y = draw(family, eta);
                    problem.row("g" + g, "h" + step % 3, unit * (origin + step), y, trials - y);
                }
            }
            return problem;
        }

        private double draw(String family, double eta) {
            if (family.equals("linear")) {
                return eta + sigma * random.nextGaussian();
            }
            if (family.equals("logit")) {
                return (double) random.doubles(trials)
                        .filter(u -> u * (1 + Math.exp(-eta)) < 1)
                        .count();
            }
            int events = 0;
            for (double left = Math.exp(eta) - random.nextExponential(); left > 0; left -= random.nextExponential()) {
                events++;
            }
            return events;
        }
    }
}
