package io.mcmc.cli;

import static io.mcmc.cli.AnalysisTest.cell;
import static io.mcmc.cli.AnalysisTest.said;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Result;
import io.mcmc.api.Table;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.core.table.Tables;
import io.mcmc.diagnostics.loo.Loo;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.likelihood.Poisson;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Moments;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** LOO where plain importance sampling fails, against leaving each row out exactly. */
class LeaveOneOutTest {
    private static final Mcmc MCMC = Mcmc.create();

    private static Fit fit(String model, Table table, String formula) {
        return MCMC.fit(model).data(table).formula(formula).seed(1);
    }

    /** The posterior of the intercept and sd is on a grid, with every row's effect summed out on another. */
    @ParameterizedTest
    @ValueSource(strings = {"obs", "id"})
    void integratesAnEffectForEachRow(String group) {
        Random random = new Random(1);
        double[] y = IntStream.range(0, 30)
                .mapToDouble(i -> (double) Variates.poisson(random, Math.exp(1.5 + random.nextGaussian())))
                .toArray();
        double[] logFactorials = Poisson.logFactorials(y);
        double whole = 0;
        double[] without = new double[y.length];
        for (double mu = 0; mu < 3; mu += 0.1) {
            for (double sd = 0.3; sd < 2.5; sd += 0.1) {
                double[] each = new double[y.length];
                for (double eta = -8; eta < 7; eta += 0.05) {
                    double logPrior = -Math.pow((eta - mu) / sd, 2) / 2 + Math.log(0.05 / sd / Math.sqrt(2 * Math.PI));
                    double rate = Math.exp(eta);
                    for (int i = 0; i < y.length; i++) {
                        each[i] += Math.exp(y[i] * eta - rate - logFactorials[i] + logPrior);
                    }
                }
                double joint = Arrays.stream(each).reduce(Math.exp(-sd), (a, b) -> a * b);
                whole += joint;
                for (int i = 0; i < y.length; i++) {
                    without[i] += joint / each[i];
                }
            }
        }
        double exact = y.length * Math.log(whole)
                - Arrays.stream(without).map(Math::log).sum();
        Table table = Tables.builder()
                .numbers("y", y)
                .numbers("id", IntStream.range(0, y.length).asDoubleStream().toArray())
                .build();
        Loo loo = MCMC.loo(fit("poisson", table, "y ~ (1 | " + group + ")")
                .prior("sd_" + group + "=exponential(1)")
                .run());
        assertThat(loo.unreliable()).isZero();
        // The error is about that of the mean of a log likelihood with an sd of 1, from 1,000 effective draws: 0.05.
        assertThat(loo.elpdLoo().value()).isCloseTo(exact, within(0.2));
    }

    /** Without the row, a new value is Student's t with 10 degrees of freedom. */
    @Test
    void mendsAGrossOutlier() {
        Random random = new Random(2);
        double[] y = IntStream.range(0, 12)
                .mapToDouble(i -> i == 0 ? 60 : random.nextGaussian())
                .toArray();
        double[] rest = Arrays.copyOfRange(y, 1, y.length);
        double scale = Moments.sd(rest) * Math.sqrt(1 + 1.0 / rest.length);
        double t = (y[0] - Moments.mean(rest)) / scale;
        double exact = Math.log(315 / (256 * Math.sqrt(10)) / scale) - 5.5 * Math.log1p(t * t / 10);
        Loo loo = MCMC.loo(
                fit("linear", Tables.builder().numbers("y", y).build(), "y ~ 1").run());
        assertThat(loo.unreliable()).isZero();
        assertThat(loo.pointwiseLoo()[0]).isCloseTo(exact, within(0.15));
    }

    /** A level's only row is normal with both variances, whatever its own effect was. */
    @Test
    void integratesALevelWithOneRow() {
        Random random = new Random(3);
        double[] effects = random.doubles(9, -20, 20).toArray();
        Table table = Tables.builder()
                .numbers(
                        "g",
                        IntStream.range(0, 41)
                                .mapToDouble(i -> Math.floorDiv(i, 5))
                                .toArray())
                .numbers(
                        "y",
                        IntStream.range(0, 41)
                                .mapToDouble(i -> effects[i / 5] + random.nextGaussian())
                                .toArray())
                .build();
        Run run = fit("linear", table, "y ~ (1 | g)").run();
        double[][] draws = new double[3][];
        Arrays.setAll(draws, q -> Chains.pooled(run.draws().values(q)));
        double last = table.column("y").numbers()[40];
        double reciprocal = IntStream.range(0, draws[0].length)
                .mapToDouble(s -> {
                    double sd = Math.hypot(draws[1][s], draws[2][s]);
                    return sd * Math.sqrt(2 * Math.PI) * Math.exp(Math.pow((last - draws[0][s]) / sd, 2) / 2);
                })
                .average()
                .orElseThrow();
        assertThat(MCMC.loo(run).pointwiseLoo()[40]).isCloseTo(-Math.log(reciprocal), within(0.05));
    }

    /** Only the first row informs the coefficient of d, so under a flat prior its predictive density is 0. */
    @Test
    void namesNoWinnerFromALooThatHasFailed() {
        Random random = new Random(4);
        Table table = Tables.builder()
                .numbers(
                        "y",
                        IntStream.range(0, 20)
                                .mapToDouble(i -> random.nextGaussian())
                                .toArray())
                .numbers(
                        "d",
                        IntStream.range(0, 20).mapToDouble(i -> i == 0 ? 1 : 0).toArray())
                .build();
        Result result = MCMC.compare(List.of(
                        fit("linear", table, "y ~ d").run(),
                        fit("linear", table, "y ~ 1").run()))
                .result();
        assertThat(said(result)).contains("names no winner", "row 1").doesNotContain("predicts best");
        assertThat(cell(result, "loo", 0, "elpd_diff")).isNaN();
        assertThat(cell(result, "waic", 1, "elpd_diff")).isNaN();
    }
}
