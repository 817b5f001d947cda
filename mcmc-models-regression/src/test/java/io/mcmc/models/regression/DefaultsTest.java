package io.mcmc.models.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.api.Evidence;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.diagnostics.QuantitySummary;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The defaults of tobit and svd-regression, and those that stored runs keep. */
class DefaultsTest {
    @Test
    void aCeilingBringsNoFloor() {
        Data data = Data.ofEveryKind(40);
        assertThat(data.fit("tobit", "y ~ x", "above=1").run().summary().get("x"))
                .isEqualTo(data.fit("tobit", "y ~ x", "above=1", "below=-Inf")
                        .run()
                        .summary()
                        .get("x"));
    }

    @Test
    void aNegativeResponseIsRefusedUnderTheDefaultFloor() {
        assertThatThrownBy(Data.ofEveryKind(40).fit("tobit", "y ~ x")::run).hasMessageContaining("--below");
    }

    /** With every component in and a huge τ, the posterior is that of least squares, with one fewer degree of freedom than rows. */
    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void svdRegressionLeavesTheInterceptFlat(int missing) {
        int known = 12;
        Data data = new Data(known + missing);
        data.with("far", (row, random) -> 100 + data.at("x", row))
                .with(
                        "y",
                        (row, random) ->
                                row < known ? 5000 + 2 * data.at("x", row) + random.nextGaussian() : Double.NaN);
        double meanX = data.sum(i -> i < known ? data.at("far", i) : 0) / known;
        double meanY = data.sum(i -> i < known ? data.at("y", i) : 0) / known;
        double xx = data.sum(i -> i < known ? Math.pow(data.at("far", i) - meanX, 2) : 0);
        double slope = data.sum(i -> i < known ? (data.at("far", i) - meanX) * (data.at("y", i) - meanY) : 0) / xx;
        double squares = data.sum(i ->
                i < known ? Math.pow(data.at("y", i) - meanY - slope * (data.at("far", i) - meanX), 2) : 0);
        double variance = squares / (known - 3);

        Run run = data.fit("svd-regression", "y ~ far", "w0=0", "c0=100", "d0=1e12")
                .run();
        assertMean(run, "(Intercept)", meanY - slope * meanX);
        assertMean(run, "sigma2", variance);
        assertThat(run.summary().get("(Intercept)").sd())
                .isCloseTo(Math.sqrt(variance * (1.0 / known + meanX * meanX / xx)), withinPercentage(12));
        if (missing > 0) {
            double step = data.at("far", known) - meanX;
            assertMean(run, "y[13]", meanY + slope * step);
            assertThat(run.summary().get("y[13]").sd())
                    .isCloseTo(Math.sqrt(variance * (1 + 1.0 / known + step * step / xx)), withinPercentage(12));
        }
    }

    @Test
    void originsOnlyMoveTheInterceptOfAWideRegression() {
        Run[] runs = new Run[2];
        for (int far = 0; far < 2; far++) {
            double origin = 1e7 * far;
            Data data = new Data(8);
            data.with("y", (row, random) -> row == 0 ? Double.NaN : origin + data.at("x", row));
            IntStream.range(0, 15).forEach(j -> data.with("v" + j, (row, random) -> origin + random.nextGaussian()));
            runs[far] = data.fit("svd-regression", "y ~ .").run();
        }
        assertThat(runs[1].model().parameters()).isEqualTo(runs[0].model().parameters());
        QuantitySummary near = runs[0].summary().get("y[1]");
        assertThat(runs[1].summary().get("y[1]").mean() - 1e7).isCloseTo(near.mean(), within(6 * near.mcse()));
    }

    private static void assertMean(Run run, String name, double mean) {
        QuantitySummary summary = run.summary().get(name);
        assertThat(summary.mean()).as(name).isCloseTo(mean, within(4 * summary.mcse()));
    }

    @Test
    void theWeakPriorWarnsOfAProductOfAColumnFarFromZero() {
        Data data = Data.ofEveryKind(30).with("year", (row, random) -> 1990 + row);
        assertThat(data.fit("linear", "y ~ x * year", "prior=weak")
                        .run()
                        .record()
                        .warnings())
                .singleElement()
                .asString()
                .contains("scale(year)");
        assertThat(data.fit("linear", "y ~ x * scale(year)", "prior=weak")
                        .run()
                        .record()
                        .warnings())
                .isEmpty();
    }

    /** The figures are those that the version which stored the runs gives. */
    @ParameterizedTest
    @CsvSource({"tobit-ceiling, -34.82576, 0.011", "quantile-weak, -41.13924, 0.007", "svd-uncentred, -37.029296, 0"})
    void aRunOfFormatOneKeepsItsModel(String name, double logEvidence, double error) {
        Evidence evidence =
                Mcmc.create().open(Path.of("src/test/resources/format-1", name)).evidence();
        assertThat(evidence.logMarginalLikelihood())
                .isCloseTo(logEvidence, within(1e-5 + 4 * Math.hypot(error, evidence.standardError())));
    }
}
