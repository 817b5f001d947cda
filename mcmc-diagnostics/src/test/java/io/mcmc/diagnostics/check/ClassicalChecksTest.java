package io.mcmc.diagnostics.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Draws;
import io.mcmc.api.Finding;
import io.mcmc.api.Options;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.api.Workers;
import io.mcmc.diagnostics.Simulated;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClassicalChecksTest {
    private static final double[][] MIXED = Simulated.chains(1, 4, 1000, 0.5);
    private static final double[][] OTHER = Simulated.chains(2, 4, 1000, 0);

    private record Given(Draws draws, List<Map<String, Double>> samplerStatistics, Options options, Workers workers)
            implements Diagnostic.Input {}

    private static Result examine(Diagnostic check, double[][]... quantities) {
        return check.examine(new Given(
                Simulated.draws(quantities), List.of(), Options.of(check.options(), Map.of()), Workers.SERIAL));
    }

    private static double[] column(Result result, String name) {
        ResultTable table = result.tables().stream()
                .filter(each -> each.columns().contains(name))
                .findFirst()
                .orElseThrow();
        return table.rows().stream()
                .mapToDouble(row -> ((Number) row.get(table.columns().indexOf(name))).doubleValue())
                .toArray();
    }

    @Test
    void theSpectralSizeIsThatOfTheAutoregressionAtAnyScale() {
        double[] ess =
                column(examine(new SpectralError(), MIXED, Simulated.map(MIXED, x -> 1e-12 * x)), "ess_spectral");
        assertThat(ess[0]).isCloseTo(4000 / 3.0, withinPercentage(15));
        assertThat(ess[1]).isCloseTo(ess[0], withinPercentage(1e-6));
    }

    @Test
    void aConstantHasNoErrorAndNoTest() {
        double[][] constant = Simulated.map(MIXED, x -> 2.5);
        assertThat(column(examine(new SpectralError(), constant), "time_series_se"))
                .containsExactly(0);
        assertThat(column(examine(new HighestDensity(), constant), "hpd_upper")).containsExactly(2.5);
        assertThat(column(examine(new GelmanRubin(), constant), "psrf")[0]).isNaN();
        assertThat(column(examine(new HeidelbergerWelch(), constant), "heidel_p")[0])
                .isNaN();
    }

    @Test
    void aStuckChainLosesOnlyItsOwnFigures() {
        double[][] chains = {MIXED[0], new double[1000], MIXED[2]};
        double[] scores = column(examine(new Geweke(), chains), "geweke_z");
        assertThat(scores[0]).isFinite();
        assertThat(scores[1]).isNaN();
        assertThat(column(examine(new Autocorrelation(), chains), "autocorr[1]")[0])
                .isCloseTo(0.5, within(0.08));
    }

    @Test
    void theMultivariateFigurePassesOverConstantAndCollinearColumns() {
        Result result = examine(
                new GelmanRubin(), MIXED, Simulated.map(MIXED, x -> 1), Simulated.map(MIXED, x -> 3 * x + 1), OTHER);
        assertThat(result.tables().get(2).rows()).containsExactly(List.of("a"), List.of("d"));
        assertThat(column(result, "mpsrf")[0]).isBetween(0.999, 1.01);
        assertThat(column(examine(new GelmanRubin(), MIXED, MIXED), "mpsrf")[0]).isNaN();
    }

    @Test
    void aLargeMeanCostsTheScaleReductionNoDigits() {
        double[] psrf = column(examine(new GelmanRubin(), MIXED, Simulated.map(MIXED, x -> x + 1e6)), "psrf_upper");
        assertThat(psrf[1]).isCloseTo(psrf[0], within(1e-9));
    }

    @Test
    void theScaleReductionNeedsTwoChainsThatMove() {
        Result alone = examine(new GelmanRubin(), new double[][] {MIXED[0]}, new double[][] {OTHER[0]});
        assertThat(column(alone, "psrf")[0]).isNaN();
        assertThat(column(alone, "mpsrf")[0]).isNaN();
        assertThat(column(examine(new GelmanRubin(), new double[][] {{1, 1, 1}, {2, 2, 2}}), "psrf")[0])
                .isNaN();
    }

    @Test
    void aHugeTransientNeverPassesAsStationary() {
        double[] chain = OTHER[0].clone();
        Arrays.fill(chain, 0, 150, 40);
        Result result = examine(new HeidelbergerWelch(), new double[][] {chain});
        assertThat(column(result, "heidel_start")[0]).isGreaterThan(150);
    }

    @Test
    void shortChainsAndNonFiniteDrawsGetEmptyCells() {
        double[][] brief = Simulated.chains(3, 1, 19, 0);
        assertThat(column(examine(new Geweke(), brief), "geweke_z")[0]).isNaN();
        assertThat(column(examine(new HeidelbergerWelch(), brief), "heidel_p")[0])
                .isNaN();
        assertThat(examine(new RafteryLewis(), brief).findings().get(0).message())
                .contains("3746");
        double[] lower = column(examine(new HighestDensity(), Simulated.map(MIXED, Math::log), OTHER), "hpd_lower");
        assertThat(lower[0]).isNaN();
        assertThat(lower[1]).isCloseTo(-1.96, within(0.25));
    }

    @Test
    void independentDrawsNeedAboutTheLeastRunLength() {
        assertThat(column(examine(new RafteryLewis(), Simulated.chains(4, 1, 20_000, 0)), "raftery_dependence")[0])
                .isCloseTo(1, within(0.1));
    }

    @Test
    void chanceRejectionsAmongManyTestsRaiseNoWarning() {
        double[][][] many = IntStream.range(0, 25)
                .mapToObj(seed -> Simulated.chains(10 + seed, 4, 500, 0.3))
                .toArray(double[][][]::new);
        Result result = examine(new Geweke(), many);
        assertThat(Arrays.stream(column(result, "geweke_z"))
                        .filter(z -> Math.abs(z) > 1.96)
                        .count())
                .isPositive();
        assertThat(result.findings()).extracting(Finding::severity).containsOnly(Finding.Severity.NOTE);
    }
}
