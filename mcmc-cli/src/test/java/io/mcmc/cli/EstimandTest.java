package io.mcmc.cli;

import static io.mcmc.cli.AnalysisTest.cell;
import static io.mcmc.cli.AnalysisTest.effects;
import static io.mcmc.cli.AnalysisTest.said;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.api.Estimand;
import io.mcmc.api.Result;
import io.mcmc.api.Table;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Prediction;
import io.mcmc.core.Run;
import io.mcmc.core.table.Tables;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.sample.Chains;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What predictions and effects are of: trials, groups, scales and regimes, against closed forms over the draws. */
class EstimandTest {
    private static final Mcmc MCMC = Mcmc.create();
    private static final int ROWS = 60;

    private final Random random = new Random(1);

    private static double[] column(IntToDoubleFunction value) {
        return IntStream.range(0, ROWS).mapToDouble(value).toArray();
    }

    private static Fit fit(String model, Table table, String formula) {
        return MCMC.fit(model).data(table).formula(formula).seed(1).draws(200);
    }

    /** The posterior mean of a function of the leading quantities. */
    private static double mean(Run run, ToDoubleFunction<double[]> f) {
        double[][] draws = new double[Math.min(4, run.draws().quantities().size())][];
        Arrays.setAll(draws, q -> Chains.pooled(run.draws().values(q)));
        return IntStream.range(0, draws[0].length)
                .mapToDouble(s -> f.applyAsDouble(
                        Arrays.stream(draws).mapToDouble(each -> each[s]).toArray()))
                .average()
                .orElseThrow();
    }

    private static double predicted(Prediction prediction, Table rows, int row) {
        return cell(prediction.at(rows, 0.95), "predictions", row, "mean");
    }

    /** The treatment adds 0.1 at a site with 20,000 trials, and takes away 0.4 at one with 2,000. */
    @Test
    void rowsCountByTheirTrials() {
        Table table = Tables.builder()
                .numbers("treated", 0, 1, 0, 1)
                .text("site", "a", "a", "b", "b")
                .numbers("n", 10_000, 10_000, 1000, 1000)
                .numbers("cured", 2000, 3000, 700, 300)
                .build();
        Run run =
                fit("logit", table, "cbind(cured, n - cured) ~ treated * site").run();
        assertThat(cell(effects(run), "effects", 0, "mean")).isCloseTo(1.2 / 22, within(0.002));
        Table given = Tables.builder()
                .numbers("treated", 0, 0)
                .text("site", "a", "b")
                .numbers("n", 50, 150)
                .build();
        assertThat(predicted(MCMC.predict(run), given, 1)).isCloseTo(105, within(0.5));
        Result over = MCMC.predict(run).effects(Optional.of(given), 0.95).marginal(List.of("treated"));
        assertThat(cell(over, "effects", 0, "mean")).isCloseTo((0.1 - 3 * 0.4) / 4, within(0.004));
    }

    @Test
    void effectsAreAboutThePopulationUnlessFittedGroupsAreAskedFor() {
        double[] slopes = random.doubles(10, -2, 4).toArray();
        double[] x = column(i -> i % 6);
        Table table = Tables.builder()
                .numbers("x", x)
                .numbers("g", column(i -> Math.floorDiv(i, 6)))
                .numbers("y", column(i -> slopes[i / 6] * x[i] + random.nextGaussian()))
                .build();
        Run run = fit("linear", table, "y ~ x + (x | g)").run();
        Result population = effects(run);
        assertThat(population.tables().get(0).rows()).hasSize(1);
        assertThat(said(population)).contains("--groups new");
        double sd = run.summary().get("x").sd();
        assertThat(cell(population, "effects", 0, "sd")).isCloseTo(sd, withinPercentage(1e-4));
        Result fitted = MCMC.predict(run)
                .withGroups(Estimand.Groups.FITTED)
                .effects(Optional.empty(), 0.95)
                .marginal(List.of("x"));
        assertThat(cell(fitted, "effects", 0, "sd")).isLessThan(sd / 3);
    }

    @Test
    void meansOverGroupsCarryNoSimulationNoise() {
        double[] rates = random.doubles(10, 1, 9).toArray();
        Table table = Tables.builder()
                .numbers("g", column(i -> Math.floorDiv(i, 6)))
                .numbers("y", column(i -> (double) Variates.poisson(random, rates[i / 6])))
                .build();
        Run run = fit("poisson", table, "y ~ (1 | g)").run();
        Table rows = Tables.builder().numbers("g", 0, 99, Double.NaN).build();
        Prediction prediction = MCMC.predict(run);
        double population = mean(run, d -> Math.exp(d[0] + d[1] * d[1] / 2));
        assertThat(predicted(prediction, rows, 0)).isCloseTo(mean(run, d -> Math.exp(d[0] + d[2])), within(1e-9));
        assertThat(predicted(prediction, rows, 1)).isCloseTo(population, within(1e-9));
        assertThat(predicted(prediction, rows, 2)).isCloseTo(population, within(1e-9));
        assertThat(predicted(prediction.withGroups(Estimand.Groups.NEW), rows, 0))
                .isCloseTo(population, within(1e-9));
        assertThat(predicted(prediction.withGroups(Estimand.Groups.TYPICAL), rows, 0))
                .isCloseTo(mean(run, d -> Math.exp(d[0])), within(1e-9));
    }

    @Test
    void transformedResponsesAreLabelledAndUndone() {
        Table table = Tables.builder()
                .numbers("y", column(i -> Math.exp(random.nextGaussian())))
                .build();
        Run log = fit("linear", table, "log10(y + 2) ~ 1").run();
        assertThat(MCMC.predict(log).at(table, 0.95).tables().get(0).title()).contains("scale of log10(y + 2)");
        assertThat(predicted(MCMC.predict(log).onResponseScale(), table, 0))
                .isCloseTo(mean(log, d -> Math.pow(10, d[0] + Math.log(10) * d[2] / 2) - 2), within(1e-9));
        Run root = fit("linear", table, "sqrt(y) ~ 1").run();
        assertThat(predicted(MCMC.predict(root).onResponseScale(), table, 0))
                .isCloseTo(mean(root, d -> d[0] * d[0] + d[2]), within(1e-9));
        Run median = fit("quantile", table, "log(y) ~ 1").run();
        assertThat(predicted(MCMC.predict(median).onResponseScale(), table, 0))
                .isCloseTo(mean(median, d -> Math.exp(d[0])), within(1e-9));
        Run other = fit("linear", table, "I(1 / y) ~ 1").run();
        assertThatThrownBy(() -> predicted(MCMC.predict(other).onResponseScale(), table, 0))
                .hasMessageContaining("I(1/y)");
    }

    @Test
    void slopesSurviveOddUnitsAndTheEdgesOfLogarithms() {
        double[] wide = column(i -> Math.pow(10, -random.nextDouble(14)));
        double[] close = column(i -> 5 + (i == 0 ? 1e-7 : random.nextDouble()));
        Table table = Tables.builder()
                .numbers("dust", column(i -> i < 5 ? 2e-16 : i % 4))
                .numbers("late", column(i -> 1.7e9 + random.nextDouble()))
                .numbers("wide", wide)
                .numbers("close", close)
                .numbers("y", column(i -> 1e4 + random.nextGaussian()))
                .build();
        Run run = fit("linear", table, "y ~ dust + late + log(wide) + log(close - 5)")
                .run();
        Result result = effects(run);
        double[] factors = {
            1,
            1,
            Arrays.stream(wide).map(x -> 1 / x).average().orElseThrow(),
            Arrays.stream(close).map(x -> 1 / (x - 5)).average().orElseThrow()
        };
        for (int j = 0; j < factors.length; j++) {
            assertThat(cell(result, "effects", j, "mean"))
                    .isCloseTo(
                            factors[j] * run.summary().quantities().get(j + 1).mean(), withinPercentage(0.1));
        }
    }

    /** Each level's mean has a standard error of 0.2. */
    @ParameterizedTest
    @ValueSource(strings = {"1", "0..2"})
    void rowsWithinASeriesUseTheirOwnRegimes(String breaks) {
        Table table = Tables.builder()
                .numbers("year", column(i -> 1900 + 2 * i))
                .numbers("y", column(i -> (i < 30 ? 0 : 6) + random.nextGaussian()))
                .build();
        Prediction prediction = MCMC.predict(fit("linear-change", table, "y ~ 1")
                .option("time", "year")
                .option("m", breaks)
                .run());
        assertThat(predicted(prediction, table, 29)).isCloseTo(0, within(0.7));
        assertThat(predicted(prediction, table, 30)).isCloseTo(6, within(0.7));
        Table given = Tables.builder().numbers("year", 2100, 1911).build();
        assertThat(predicted(prediction, given, 0)).isCloseTo(6, within(0.7));
        assertThat(predicted(prediction, given, 1)).isCloseTo(0, within(0.7));
    }
}
