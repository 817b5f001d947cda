package io.mcmc.models.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Evidence;
import io.mcmc.api.InputException;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.math.random.RandomStream;
import io.mcmc.sampling.geometry.Densities;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.numbers.gamma.LogGamma;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Group terms' priors, modes and extremes. */
class GroupTermTest {
    /** Groups g with their own lines in t, which runs from -3.5 to 3.5, and year is t + 2000. */
    private static Data lines(int groups, double interceptSd, double slopeSd, double sigma) {
        double[] effects = Densities.noise(2 * groups, RandomStream.of(3, 0));
        Data data = new Data(8 * groups);
        return data.with("g", (row, random) -> Math.floorDiv(row, 8))
                .with("t", (row, random) -> row % 8 - 3.5)
                .with("year", (row, random) -> 2000 + data.at("t", row))
                .with(
                        "y",
                        (row, random) -> interceptSd * effects[row / 8]
                                + slopeSd * effects[groups + row / 8] * data.at("t", row)
                                + sigma * random.nextGaussian())
                .with("count", (row, random) -> Math.floor(3 * Math.exp(Math.min(5, data.at("y", row)))));
    }

    private static void assertAgree(QuantitySummary one, QuantitySummary other, double unit) {
        assertThat(other.mean() * unit).isCloseTo(one.mean(), within(4 * Math.hypot(one.mcse(), other.mcse() * unit)));
    }

    private static void assertAgree(Evidence one, double logValue, double error) {
        assertThat(one.logMarginalLikelihood()).isCloseTo(logValue, within(4 * Math.hypot(one.standardError(), error)));
    }

    @ParameterizedTest
    @CsvSource({
        "linear, y ~ t + (t | g), t",
        "poisson, count ~ t + (t | g), t",
        "linear, y ~ t + (t * x | g), t:x",
        "linear, y ~ t + (0 + factor(x > 0) + t | g), t"
    })
    void aShiftAndAChangeOfUnitsOnlyReExpressTheAnswer(String model, String formula, String column) {
        Data data = lines(8, 0.7, 0.2, 0.3);
        Run near = data.fit(model, formula, "prior=weak").minEss(400).run();
        data.with("t", (row, random) -> 12 * data.at("year", row));
        Run far = data.fit(model, formula, "prior=weak").minEss(400).run();
        assertThat(far.convergence().converged()).isTrue();
        for (String name : new String[] {"t", "sd_g[" + column + "]", "b_g[2," + column + "]"}) {
            assertAgree(near.summary().get(name), far.summary().get(name), 12);
        }
        if (column.equals("t") && !formula.contains("factor")) {
            Evidence evidence = near.evidence();
            assertAgree(far.evidence(), evidence.logMarginalLikelihood(), evidence.standardError());
        }
    }

    /** Ignoring the slopes doubles sigma, at a cost of e^300 to the likelihood; the prior charges them about e^100. */
    @Test
    void theHeavierModeIsFoundUnderAPriorAtZero() {
        Run run = lines(60, 0.7, 0.3, 0.3)
                .fit("linear", "y ~ year + (year | g)", "prior=sd_g=exponential(0.2)")
                .minEss(400)
                .run();
        assertThat(run.convergence().converged()).isTrue();
        QuantitySummary sigma = run.summary().get("sigma");
        assertThat(sigma.mean()).isCloseTo(0.3, within(4 * sigma.sd()));
        assertThat(sigma.sd()).isLessThan(0.03);
    }

    /** The groups then act as flat coefficients, and sigma^2 is inverse gamma on the residuals within them. */
    @ParameterizedTest
    @CsvSource({"1e6, y ~ 1 + (1 | g)", "1e10, y ~ 1 + (1 | g)", "1e7, y ~ 1 + (1 | g) + (1 | same)"})
    void aHugeGroupSdLeavesSigmaToTheResidualsWithinGroups(double ratio, String formula) {
        Data data = lines(6, ratio, 0, 1);
        data.with("same", (row, random) -> data.at("g", row) % 2);
        double squares = data.sum(row -> {
            double mean = data.sum(other -> other / 8 == row / 8 ? data.at("y", other) / 8 : 0);
            return Math.pow(data.at("y", row) - mean, 2);
        });
        double shape = (48 - 6) / 2.0;
        double expected = Math.sqrt(squares / 2) * Math.exp(LogGamma.value(shape - 0.5) - LogGamma.value(shape));
        Run run = data.fit("linear", formula).run();
        assertThat(run.convergence().converged()).isTrue();
        QuantitySummary sigma = run.summary().get("sigma");
        assertThat(sigma.mean()).isCloseTo(expected, within(4 * sigma.mcse()));
    }

    @Test
    void exactFitsAreRefused() {
        assertThatThrownBy(() -> lines(6, 1, 1, 0)
                        .fit("linear", "y ~ year + (year | g)", "prior=weak")
                        .model())
                .isInstanceOf(InputException.class)
                .hasMessageContaining("improper");
        Data crossed = new Data(6000)
                .with("g", (row, random) -> random.nextInt(400))
                .with("h", (row, random) -> random.nextInt(400));
        crossed.with("y", (row, random) -> Math.sin(crossed.at("g", row)) + Math.cos(crossed.at("h", row)));
        assertThatThrownBy(
                        () -> crossed.fit("linear", "y ~ x + (1 | g) + (1 | h)").model())
                .isInstanceOf(InputException.class)
                .hasMessageContaining("improper");
    }

    @Test
    void pureLevelsUnderAHeavyTailAreRefused() {
        Data data = new Data(24).with("g", (row, random) -> row % 6).with("y", (row, random) -> row % 2);
        String heavy = "prior=sd_g=cauchy(0,1)";
        assertThatThrownBy(() -> data.fit("logit", "y ~ 1 + (1 | g)", heavy).model())
                .isInstanceOf(InputException.class)
                .hasMessageContaining("improper");
        assertThat(data.fit("logit", "y ~ 1 + (1 | g)", heavy, "prior=weak").model())
                .isNotNull();
        data.with("y", (row, random) -> row == 0 ? 1 : row % 2);
        assertThat(data.fit("logit", "y ~ 1 + (1 | g)", heavy).model()).isNotNull();
    }

    /** The figures are those of the version that stored the run. */
    @Test
    void aRunOfFormatOneKeepsItsPriorAtZero() throws URISyntaxException {
        Path folder = Path.of(Objects.requireNonNull(getClass().getResource("/format-1/random-slopes"))
                .toURI());
        assertAgree(Mcmc.create().open(folder).evidence(), -30.246, 0.007);
    }
}
