package io.mcmc.models.changepoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Figure;
import io.mcmc.api.Illustrated;
import io.mcmc.api.Layer;
import io.mcmc.api.Predictive;
import io.mcmc.api.ResultTable;
import io.mcmc.api.Table;
import io.mcmc.api.Workers;
import io.mcmc.core.Run;
import io.mcmc.core.table.Tables;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputsTest {
    private static final Table DAYS = Tables.builder()
            .text("day", "2024-02-27", "2024-02-28", "2024-02-29", "2024-03-04", "2024-03-05")
            .numbers("count", 0, 1, 0, 40, 44)
            .build();

    private static ResultTable table(Run run, String name) {
        return run.tables().tables().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void datesLabelTheTablesAndTheEvents() {
        Run run = Series.fit(DAYS, "poisson-change; count ~ 1; time=day").run();
        assertThat(run.summary().get("break[1]").mean()).isEqualTo(4);
        assertThat(table(run, "breaks").rows().get(0).get(1)).isEqualTo("2024-03-04");
        assertThat(Series.summary(run, "regime_prob[2024-02-29,1]").mean()).isEqualTo(1);
        assertThat(Series.summary(run, "break_prob[2024-02-27]").mean()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"poisson-change; count ~ 1", "linear-change; y ~ x"})
    void theWholeTableAgreesWithTheDraws(String line) {
        Run run = Series.ofEveryKind(20).fit(line + "; m=2").minEss(4000).run();
        List<List<Object>> rows = run.tables().files().get(0).rows();
        assertThat(rows).hasSize(20);
        for (List<Object> row : rows) {
            assertThat((double) row.get(2) + (double) row.get(3) + (double) row.get(4))
                    .isCloseTo(1, within(1e-9));
            assertThat((double) row.get(1))
                    .isCloseTo(
                            Series.summary(run, "break_prob[" + row.get(0) + "]")
                                    .mean(),
                            within(0.03));
            assertThat((double) row.get(3))
                    .isCloseTo(
                            Series.summary(run, "regime_prob[" + row.get(0) + ",2]")
                                    .mean(),
                            within(0.035));
        }
    }

    @Test
    void printsBothConventionsOfTheEvidence() {
        Series series = new Series(30, 1).with("y", (row, x, random) -> row % 3 == 1 ? 1 : 0);
        List<Object> row = table(series.fit("binary-change; y ~ 1; a=100").run(), "evidence")
                .rows()
                .get(0);
        assertThat(row.get(2)).hasToString("-21.321");
        assertThat(row.get(4)).hasToString("-25.000");
    }

    @Test
    void aRangeComparesItsCountsAndWarnsAtItsEnd() {
        Run run = Series.fit(DAYS, "poisson-change; count ~ 1; m=0..1").run();
        Map<String, Double> byCount =
                Objects.requireNonNull(run.evidence().conditional().get("m"));
        assertThat(((Number) table(run, "bayes_factors").rows().get(1).get(1)).doubleValue())
                .isCloseTo(byCount.getOrDefault("1", 0.0) - byCount.getOrDefault("0", 0.0), within(0.005));
        assertThat(run.tables().findings()).singleElement().asString().contains("Widen --m");
        assertThat(Series.fit(DAYS, "poisson-change; count ~ 1; m=0..4")
                        .run()
                        .tables()
                        .findings())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "1..1"})
    void predictsFromTheLastRegime(String breaks) {
        Run run = Series.fit(DAYS, "poisson-change; count ~ 1 + offset(log(1 + 0 * count)); m=" + breaks)
                .run();
        double[] draw = IntStream.range(0, run.draws().quantities().size())
                .mapToDouble(q -> run.draws().values(q)[0][0])
                .toArray();
        double[] means = new double[1];
        ((Predictive) run.model()).predictor(DAYS, note -> {}).predict(draw, 0, 1, run.random(), means, new double[1]);
        assertThat(means[0])
                .isEqualTo(run.select(List.of(breaks.equals("1") ? "lambda[2]" : "lambda[last]"), List.of())
                        .values(0)[0][0]);
    }

    @ParameterizedTest
    @CsvSource({
        "0,regimes",
        "2,regimes regime-probabilities breaks",
        "1..2,regimes regime-probabilities breaks break-count"
    })
    void drawsItsFigures(String breaks, String names) {
        Run run = Series.ofEveryKind(40)
                .fit("ordered-probit-change; grade ~ x; time=year; m=" + breaks)
                .minEss(200)
                .run();
        List<Figure> figures = ((Illustrated) run.model()).figures(run.draws(), Workers.SERIAL);
        assertThat(figures).extracting(Figure::name).containsExactly(names.split(" ", -1));
        Layer.Line level = (Layer.Line) figures.get(0).panels().get(0).layers().get(2);
        assertThat(level.x()).hasSize(39).startsWith(1990, 1992, 1994, 1998);
        assertThat(Arrays.stream(level.y())).allMatch(mean -> mean > 1 && mean < 4);
    }
}
