package io.mcmc.stress;

import io.mcmc.core.Mcmc;
import io.mcmc.core.table.TableBuilder;
import io.mcmc.core.table.Tables;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.diagnostics.Summary;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.sample.Sorted;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;

/**
 * Prints the coverage of quantile's 95% intervals, and their width, for the intercept and the first slope. The response
 * is (1 + spread × x1) × error, so each quantile is linear in x1.
 */
public final class QuantileCoverage {
    private static final double[] TAUS = {0.05, 0.25, 0.5, 0.95, 0.99};
    private static final List<String> NAMES = List.of("(Intercept)", "x1");
    private static final DoubleUnaryOperator NORMAL = StandardNormal::quantile;
    private static final DoubleUnaryOperator EXPONENTIAL = QuantileCoverage::exponential;
    private static final DoubleUnaryOperator LOGNORMAL = NORMAL.andThen(Math::exp);
    private static final DoubleUnaryOperator STUDENT = QuantileCoverage::student;
    private static final DoubleUnaryOperator ROUNDED = NORMAL.andThen(z -> Math.rint(3 * z));

    /**
     * @param dummies whether the predictors mark groups of a fifth of the rows each, or are uniform from 0 to 2
     * @param errors their quantile function
     */
    private record Setting(
            String name, int rows, int predictors, boolean dummies, double spread, DoubleUnaryOperator errors) {}

    private static final List<Setting> SETTINGS = List.of(
            new Setting("normal, equal", 50, 1, false, 0, NORMAL),
            new Setting("exponential, unequal", 60, 1, false, 2, EXPONENTIAL),
            new Setting("exponential, unequal, 5 slopes", 100, 5, false, 2, EXPONENTIAL),
            new Setting("normal, 3 groups, one 4 times as wide", 150, 2, true, 3, NORMAL),
            new Setting("exponential, 2 groups, one 200 times as wide", 150, 1, true, 199, EXPONENTIAL),
            new Setting("whole numbers, the same groups", 300, 2, true, 3, ROUNDED),
            new Setting("lognormal, unequal", 200, 1, false, 2, LOGNORMAL),
            new Setting("Student's t(2), unequal", 400, 1, false, 2, STUDENT),
            new Setting("exponential, unequal", 1000, 1, false, 2, EXPONENTIAL));

    private QuantileCoverage() {}

    private static double exponential(double probability) {
        return -Math.log1p(-probability);
    }

    /** The quantile function of Student's t with 2 degrees of freedom. */
    private static double student(double probability) {
        return (2 * probability - 1) / Math.sqrt(2 * probability * (1 - probability));
    }

    /** Takes the number of samples for each cell, by default 200. Exits with 1 if a cell is clearly below its goal. */
    public static void main(String[] args) {
        int samples = args.length == 0 ? 200 : Integer.parseInt(args[0]);
        Mcmc mcmc = Mcmc.create().withThreads(1);
        System.out.println(
                "Percent covered, intercept / slope (the slope's width over the ideal), at " + Arrays.toString(TAUS));
        boolean met = true;
        for (Setting setting : SETTINGS) {
            StringBuilder line = new StringBuilder("| " + setting.name + " | " + setting.rows + " |");
            for (double tau : TAUS) {
                Cell cell = cell(mcmc, setting, tau, samples);
                double goal = tau > 0.95 ? 0.85 : 0.9;
                met &= Math.min(cell.intercept, cell.slope) > goal - 2 * Math.sqrt(goal * (1 - goal) / samples);
                line.append(String.format(
                        Locale.ROOT, " %.0f / %.0f (%.1f) |", 100 * cell.intercept, 100 * cell.slope, cell.width));
            }
            System.out.println(line);
        }
        System.exit(met ? 0 : 1);
    }

    /** @param width the slope's median half-width, over the distance within which 95% of its posterior medians fell */
    private record Cell(double intercept, double slope, double width) {}

    private static Cell cell(Mcmc mcmc, Setting setting, double tau, int samples) {
        RandomGenerator random = RandomStream.of(Double.hashCode(tau), SETTINGS.indexOf(setting));
        double quantile = setting.errors.applyAsDouble(tau);
        double[] truths = {quantile, setting.spread * quantile};
        double[] covered = new double[2];
        double[] halfWidths = new double[samples];
        double[] misses = new double[samples];
        for (int sample = 0; sample < samples; sample++) {
            Summary summary = mcmc.fit("quantile")
                    .data(simulate(setting, random).build())
                    .formula("y ~ .")
                    .option("tau", Double.toString(tau))
                    .draws(250)
                    .seed(sample)
                    .run()
                    .summary();
            for (int j = 0; j < 2; j++) {
                QuantitySummary.Quantiles interval = summary.get(NAMES.get(j)).quantiles();
                covered[j] += interval.lower() <= truths[j] && truths[j] <= interval.upper() ? 1.0 / samples : 0;
            }
            QuantitySummary.Quantiles slope = summary.get(NAMES.get(1)).quantiles();
            halfWidths[sample] = (slope.upper() - slope.lower()) / 2;
            misses[sample] = Math.abs(slope.median() - truths[1]);
        }
        return new Cell(
                covered[0],
                covered[1],
                Sorted.of(halfWidths).quantile(0.5) / Sorted.of(misses).quantile(0.95));
    }

    private static TableBuilder simulate(Setting setting, RandomGenerator random) {
        TableBuilder table = Tables.builder();
        double[][] x = new double[setting.predictors][setting.rows];
        for (int j = 0; j < x.length; j++) {
            for (int i = 0; i < setting.rows; i++) {
                x[j][i] = setting.dummies ? (i % 5 == j ? 1 : 0) : random.nextDouble(2);
            }
            table.numbers("x" + (j + 1), x[j]);
        }
        double[] y = new double[setting.rows];
        Arrays.setAll(y, i -> (1 + setting.spread * x[0][i]) * setting.errors.applyAsDouble(random.nextDouble()));
        return table.numbers("y", y);
    }
}
