package io.mcmc.models.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.core.Fit;
import io.mcmc.core.Run;
import io.mcmc.math.likelihood.Logit;
import java.util.function.DoubleBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Posteriors with walls, heavy tails or no integral. */
class AwkwardPosteriorTest {
    private static double logLikelihood(Data data, double intercept, double slope) {
        return data.sum(i -> Logit.logProbability((2 * data.at("y", i) - 1) * (intercept + slope * data.at("x", i))));
    }

    /** Asserts that half of a density on the unit square lies below the second coordinate of the draws' median. */
    private static void assertMedian(Run run, double median, DoubleBinaryOperator logDensity) {
        int cells = 300;
        double below = 0;
        double all = 0;
        for (int j = 0; j < cells; j++) {
            for (int i = 0; i < cells; i++) {
                double mass = Math.exp(logDensity.applyAsDouble((i + 0.5) / cells, (j + 0.5) / cells));
                below += mass * Math.max(0, Math.min(1, median * cells - j));
                all += mass;
            }
        }
        assertThat(run.convergence().converged()).isTrue();
        assertThat(below / all)
                .isCloseTo(
                        0.5,
                        within(4
                                * 0.5
                                / Math.sqrt(run.summary().get("x").mixing().ess())));
    }

    @Test
    void aRowOfGreatLeverageCutsTheSlopeOffAtZero() {
        Data data = new Data(60)
                .with("y", (row, random) -> row == 0 ? 1 : row % 2)
                .with("x", (row, random) -> row == 0 ? 1e6 : row / 2 % 3 - 1);
        Run run = data.fit("logit", "y ~ x").run();
        assertThat(run.state().sampler()).doesNotContain("nuts");
        assertMedian(
                run, run.summary().get("x").quantiles().median() / 2, (u, v) -> logLikelihood(data, 4 * u - 2, 2 * v));
    }

    /** The square's coordinates are the priors' distribution functions, the slope's over its positive half. */
    @Test
    void cauchyPriorsHoldSeparatedData() {
        Data data = new Data(20);
        data.with("y", (row, random) -> data.at("x", row) > 0 ? 1 : 0);
        Run run = data.fit("logit", "y ~ x", "prior=x=cauchy(0,2.5)", "prior=(Intercept)=cauchy(0,10)")
                .run();
        assertMedian(
                run,
                Math.atan(run.summary().get("x").quantiles().median() / 2.5) * 2 / Math.PI,
                (u, v) -> logLikelihood(data, 10 * Math.tan(Math.PI * (u - 0.5)), 2.5 * Math.tan(Math.PI * v / 2)));
    }

    /** The first rows have counts, at x = 1, -1 and 1. Without an intercept, no slope lifts both of the first two. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | y ~ x         | g=1                      | false
            2 | y ~ x         | g=1                      | true
            1 | y ~ x         | e=1.5                    | true
            1 | y ~ x         | prior=rho=exponential(1) | false
            1 | y ~ x         | prior=rho=gamma(2,1)     | true
            1 | y ~ x         | prior=rho=lognormal(0,1) | true
            1 | y ~ x         | prior=weak               | true
            2 | y ~ x + z     | g=1                      | false
            2 | y ~ x + z + w - 1 | g=1                  | true
            """)
    void countsAboveZeroMustHoldTheFlatCoefficients(int events, String formula, String option, boolean proper) {
        Data data = new Data(40)
                .with("y", (row, random) -> row < events ? 2 : 0)
                .with("x", (row, random) -> row < 2 ? 1 - 2 * row : 3 * random.nextGaussian())
                .with("z", (row, random) -> row < 2 ? 0 : random.nextGaussian())
                .with("w", (row, random) -> row < 2 ? 0 : random.nextGaussian());
        Fit fit = data.fit("negative-binomial", formula, option);
        if (proper) {
            assertThatCode(fit::model).doesNotThrowAnyException();
        } else {
            assertThatThrownBy(fit::model).hasMessageContaining("as rho goes to 0");
        }
    }

    /** One recorded value and two flat coefficients leave a likelihood that grows as sigma, which a Cauchy cannot hold. */
    @Test
    void aHeavyPriorOnSigmaDoesNotMakeUpForTooFewUncensoredRows() {
        Data data = new Data(11).with("x", (row, random) -> row).with("y", (row, random) -> row == 5 ? 1 : 0);
        assertThatThrownBy(data.fit("tobit", "y ~ x", "prior=sigma=cauchy(0,1)")::run)
                .hasMessageContaining("improper");
    }
}
