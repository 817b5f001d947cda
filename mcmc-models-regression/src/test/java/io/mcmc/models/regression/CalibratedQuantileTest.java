package io.mcmc.models.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.core.Run;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.random.RandomStream;
import io.mcmc.testkit.Conformance;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The default likelihood of quantile. The full table of its coverage comes from stress/coverage. */
class CalibratedQuantileTest {
    /** The floor is three standard errors of 100 samples below 95%. */
    @ParameterizedTest
    @CsvSource({"0.1", "0.95"})
    void intervalsCoverUnderSkewedAndUnequalErrors(double tau) {
        RandomGenerator source = RandomStream.of(11, 0);
        double quantile = -Math.log(1 - tau);
        int intercepts = 0;
        int slopes = 0;
        for (int sample = 0; sample < 100; sample++) {
            Data data = new Data(120).with("x", (row, random) -> source.nextDouble(2));
            data.with("y", (row, random) -> (1 + 2 * data.at("x", row)) * source.nextExponential());
            Run run = data.fit("quantile", "y ~ x", "tau=" + tau).draws(250).run();
            intercepts += covers(run, "(Intercept)", quantile) ? 1 : 0;
            slopes += covers(run, "x", 2 * quantile) ? 1 : 0;
        }
        assertThat(Math.min(intercepts, slopes)).isGreaterThanOrEqualTo(89);
    }

    private static boolean covers(Run run, String name, double truth) {
        QuantitySummary.Quantiles interval = run.summary().get(name).quantiles();
        return interval.lower() < truth && truth < interval.upper();
    }

    /** A single scale cannot give both groups their variance. A density from some 200 rows is known to about 7%. */
    @Test
    void eachGroupHasItsOwnSandwichVariance() {
        Data data = twoGroups();
        Run run = data.fit("quantile", "y ~ 0 + factor(g)", "tau=0.75").run();
        double error =
                Math.sqrt(0.75 * 0.25 / 2000) / Math.exp(StandardNormal.logDensity(StandardNormal.quantile(0.75)));
        assertThat(run.summary().get("factor(g)0").sd()).isCloseTo(error, withinPercentage(25));
        assertThat(run.summary().get("factor(g)1").sd()).isCloseTo(50 * error, withinPercentage(25));
    }

    private static Data twoGroups() {
        return new Data(4000)
                .with("g", (row, random) -> row % 2)
                .with("y", (row, random) -> (row % 2 == 0 ? 1 : 50) * random.nextGaussian());
    }

    @Test
    void aStatedPriorMultipliesTheCalibratedLikelihood() {
        Data data = Data.ofEveryKind(80);
        double[][] flat =
                data.fit("quantile", "y ~ x").minEss(20000).run().draws().values(1);
        double sum = 0;
        double weights = 0;
        for (double[] chain : flat) {
            for (double slope : chain) {
                double weight = Math.exp(StandardNormal.logDensity((slope - 0.7) / 0.2));
                sum += weight * slope;
                weights += weight;
            }
        }
        QuantitySummary stated = data.fit("quantile", "y ~ x", "prior=x=normal(0.7,0.2)")
                .run()
                .summary()
                .get("x");
        assertThat(stated.mean()).isCloseTo(sum / weights, within(5 * stated.mcse()));
    }

    /** The fit passes through that row, whose residual of 0 says nothing about its error. */
    @Test
    void aLevelOfOneRowIsAsUncertainAsARow() {
        Data data = new Data(60).with("g", (row, random) -> row == 0 ? 1 : 0);
        assertThat(data.fit("quantile", "x ~ g").run().summary().get("g").sd()).isBetween(1.0, 4.0);
    }

    /** Half of the values are at most 1, so the median may as well be 2. */
    @Test
    void tiesLeaveRoomForTheNextValue() {
        Data data = new Data(200).with("y", (row, random) -> row % 4);
        QuantitySummary median = data.fit("quantile", "y ~ 1").run().summary().get("(Intercept)");
        assertThat(median.quantiles().lower()).isBetween(0.5, 1.0);
        assertThat(median.quantiles().upper()).isBetween(2.0, 2.5);
    }

    @Test
    void itConformsAndRefusesEvidence() {
        Data data = Data.ofEveryKind(40).with("twice", (row, random) -> 2 * row).with("once", (row, random) -> row);
        Conformance.check(data.fit("quantile", "y ~ x + offset(x)", "tau=0.8")).requirePassed();
        Run collinear = data.fit("quantile", "y ~ once + twice", "prior=weak").run();
        assertThat(collinear.convergence().converged()).isTrue();
        assertThatThrownBy(collinear::evidence).hasMessageContaining("--likelihood working");
        assertThatThrownBy(data.fit("quantile", "y ~ x", "likelihood=calibrated", "scale=1")::run)
                .hasMessageContaining("Leave out --scale");
    }
}
