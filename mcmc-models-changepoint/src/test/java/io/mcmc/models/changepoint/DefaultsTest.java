package io.mcmc.models.changepoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Evidence;
import io.mcmc.api.InputException;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.core.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefaultsTest {
    private static void assertCovers(Run run, String name, double truth) {
        assertThat(run.summary().get(name).mean())
                .isCloseTo(
                        truth,
                        within(Math.min(truth, 4 * run.summary().get(name).sd())));
    }

    @Test
    void aLargeStepOrSlopeHidesNoSmallStep() {
        Series series = new Series(150, 1)
                .with("y", (row, x, random) -> (row < 50 ? 300 * x : row < 100 ? 1000 : 1005) + random.nextGaussian());
        Run run = series.fit("linear-change; y ~ x; m=2").run();
        assertThat(run.summary().get("break[2]").quantiles().median()).isEqualTo(101);
        assertCovers(run, "sigma2[1]", 1);
        assertCovers(run, "sigma2[3]", 1);
    }

    @Test
    void aQuietRegimeKeepsItsVariance() {
        Series series = new Series(300, 2).with("y", (row, x, random) -> row < 265 ? x : x / 100);
        assertCovers(series.fit("linear-change; y ~ 1").run(), "sigma2[2]", 1e-4);
    }

    @Test
    void stepsWithoutNoiseAreFound() {
        Series series = new Series(60, 3).with("y", (row, x, random) -> row < 20 ? 0 : row < 41 ? 100 : 105);
        assertThat(series.fit("linear-change; y ~ 1; m=2")
                        .run()
                        .summary()
                        .get("break[2]")
                        .mean())
                .isCloseTo(42, within(0.01));
    }

    @Test
    void theResponsesUnitsOnlyReexpressTheEvidence() {
        Series series = new Series(40, 4).with("y", (row, x, random) -> x + (row < 15 ? 0 : 0.2 * row));
        double[] y = series.column("y");
        series.with("step", (row, x, random) -> row)
                .with("year", (row, x, random) -> 1980 + row)
                .with("scaled", (row, x, random) -> 1e9 + 1000 * y[row]);
        Evidence plain = series.fit("linear-change; y ~ step").run().evidence();
        Evidence scaled = series.fit("linear-change; scaled ~ year").run().evidence();
        assertThat(scaled.logMarginalLikelihood() + 40 * Math.log(1000))
                .isCloseTo(plain.logMarginalLikelihood(), within(6.5 * plain.standardError()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            linear-change; y ~ T * g
            linear-change; y ~ I(T^2) + T
            linear-change; y ~ g + g:T + I(T * x) + x
            linear-change; y ~ poly(T, 2, raw = TRUE)
            poisson-change; count ~ T * g
            """)
    void theOriginOfAProductOrPowerLeavesTheEvidenceAlone(String line) {
        Series series = new Series(24, 5)
                .with("step", (row, x, random) -> row - 8)
                .with("year", (row, x, random) -> 1980 + row)
                .with("g", (row, x, random) -> row % 2)
                .with("y", (row, x, random) -> x + (row < 12 ? 0 : 3) + 0.3 * (row % 2) * row + random.nextGaussian())
                .with("count", (row, x, random) -> Math.floor(Math.exp(1 + x / 3 + 0.08 * (row % 2) * row)));
        String formula = line.replace("g + g:T", "factor(g) + factor(g):T");
        Run near = series.fit(formula.replaceAll("\\bT\\b", "step")).run();
        Run far = series.fit(formula.replaceAll("\\bT\\b", "year")).run();
        assertThat(far.record().warnings()).isEmpty();
        assertThat(far.evidence().logMarginalLikelihood())
                .isCloseTo(
                        near.evidence().logMarginalLikelihood(),
                        within(6.5 * near.evidence().standardError()));
    }

    /** Version 0.1 printed this evidence for {@code y ~ year * g}, with the prior on the columns as written. */
    @Test
    void aRunOfFormatOneKeepsThePriorOfItsProducts() {
        Evidence evidence = Mcmc.create()
                .open(Path.of("src/test/resources/format-1/products"))
                .evidence();
        assertThat(evidence.logMarginalLikelihood()).isCloseTo(-70.6108, within(6.5 * evidence.standardError()));
    }

    /** Version 0.1 printed this evidence, under its own prior and with the labels running backwards. */
    @Test
    void aRunOfFormatOneKeepsItsPriorAndOrder() {
        Evidence evidence =
                Mcmc.create().open(Path.of("src/test/resources/format-1/steps")).evidence();
        assertThat(evidence.logMarginalLikelihood()).isCloseTo(-98.8557, within(6.5 * evidence.standardError()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            label | true  | wave8;wave9;wave10                | false
            label | true  | wave10;wave8;wave9                | true
            label | true  | 2023Q3;2023Q4;2024Q1              | false
            label | true  | 2023Q4;2023Q3;2024Q1              | true
            label | true  | Spring 2021;Fall 2021;Spring 2020 | true
            label | true  | Nov;Dec;Jan                       | false
            label | true  | 2020-03-01;2020-02-01;2020-04-01  | true
            Year  | false | 2003;2002;2001                    | true
            Year  | false | 2001;2001;2002                    | false
            month | false | 11;12;1                           | false
            t     | false | 3;2;1                             | true
            """)
    void rowsOutOfOrderAreRefused(String name, boolean named, String labels, boolean refused, @TempDir Path folder)
            throws IOException {
        Path file = Files.writeString(
                folder.resolve("series.csv"),
                Arrays.stream(labels.split(";")).collect(Collectors.joining(",1\n", name + ",y\n", ",2\n")));
        Fit fit = Series.fit(Tables.read(file), "poisson-change; y ~ 1" + (named ? "; time=" + name : ""));
        if (refused) {
            assertThatThrownBy(fit::model).isInstanceOf(InputException.class).hasMessageContaining("goes back");
            fit.option("row-order", "file");
        }
        assertThat(fit.model().parameters()).hasSize(4);
    }
}
