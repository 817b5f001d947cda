package io.mcmc.models.changepoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Evidence;
import io.mcmc.core.Run;
import io.mcmc.math.distribution.Variates;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LongSeriesTest {
    private static double level(int row, int start, double usual, double odd) {
        return row >= start && row < start + 3 ? odd : usual;
    }

    @Test
    void findsThreeRowsInAHundredThousand() {
        Series series = new Series(100_000, 1)
                .with(
                        "count",
                        (row, x, random) ->
                                level(row, 71_234, (double) Variates.poisson(random, row < 30_000 ? 2 : 2.2), 14));
        Run run = series.fit("poisson-change; count ~ 1; m=3; c0=1; d0=0.2").run();
        assertThat(run.convergence().converged()).isTrue();
        assertThat(run.summary().get("break[2]").quantiles().median()).isEqualTo(71_235);
        assertThat(run.summary().get("break[3]").quantiles().median()).isEqualTo(71_238);
        assertThat(run.summary().get("break[1]").mean()).isCloseTo(30_000, within(1000.0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"poisson-change; count ~ x", "linear-change; count ~ x"})
    void regressionsFindThreeRowsToo(String line) {
        Series series = new Series(5000, 2)
                .with(
                        "count",
                        (row, x, random) ->
                                level(row, 3456, (double) Variates.poisson(random, Math.exp(2 + x / 8)), 28));
        Run run = series.fit(line + "; m=2").minEss(300).run();
        // A short regime's own slope or variance lets it take in a few ordinary rows.
        assertThat(run.convergence().converged()).isTrue();
        assertThat(run.summary().get("break[1]").quantiles().lower()).isBetween(3437.0, 3457.0);
        assertThat(run.summary().get("break[2]").quantiles().upper()).isBetween(3460.0, 3480.0);
    }

    @Test
    void seesAChangeInTheCutpointsAlone() {
        Series series = new Series(400, 3).with("grade", (row, x, random) -> {
            double latent = 0.3 + random.nextGaussian();
            return latent < 0 ? 1 : latent < (row < 120 ? 0.3 : 3) ? 2 : 3;
        });
        Run run = series.fit("ordered-probit-change; grade ~ 1").run();
        assertThat(run.summary().get("break[1]").mean()).isCloseTo(121, within(8.0));
    }

    @Test
    void aCertainBreakHasConverged() {
        Series series =
                new Series(200, 4).with("y", (row, x, random) -> (row < 30 ? 0 : 50) + x + random.nextGaussian());
        Run run = series.fit("linear-change; y ~ x; B0=1e-4; c0=2; d0=2").run();
        assertThat(run.summary().get("break[1]").isConstant()).isTrue();
        assertThat(run.summary().get("break[1]").mean()).isEqualTo(31);
        assertThat(run.convergence().converged()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"linear-change,y", "probit-change,binary"})
    void defaultsAreFreeOfUnits(String model, String response) {
        Series series = Series.ofEveryKind(60).with("stamp", (row, x, random) -> 1.7e9 + 1000 * x);
        Evidence plain = series.fit(model + "; " + response + " ~ x; m=2").run().evidence();
        Evidence shifted =
                series.fit(model + "; " + response + " ~ stamp; m=2").run().evidence();
        assertThat(shifted.logMarginalLikelihood())
                .isCloseTo(plain.logMarginalLikelihood(), within(6.5 * plain.standardError()));
    }
}
