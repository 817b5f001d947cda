package io.mcmc.models.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.core.Run;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.testkit.Conformance;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class InvarianceTest {
    static Stream<Arguments> models() {
        return Stream.of(
                        "linear y",
                        "tobit I(y*(y>0))",
                        "quantile y",
                        "logit binary",
                        "probit binary",
                        "poisson count",
                        "negative-binomial count",
                        "ordered-probit grade")
                .map(pair -> Arguments.of((Object[]) pair.split(" ")));
    }

    @ParameterizedTest
    @MethodSource("models")
    void aColumnsUnitsOnlyRescaleItsCoefficient(String model, String response) {
        Data data = Data.ofEveryKind(60);
        QuantitySummary plain =
                data.fit(model, response + " ~ x", "prior=weak").run().summary().get("x");
        for (double unit : new double[] {1e-150, 1e150}) {
            data.with("far", (row, random) -> unit * (1e9 + data.at("x", row)));
            QuantitySummary far = data.fit(model, response + " ~ far", "prior=weak")
                    .run()
                    .summary()
                    .get("far");
            assertThat(far.mean() * unit)
                    .isCloseTo(plain.mean(), within(4 * Math.hypot(plain.mcse(), far.mcse() * unit)));
        }
    }

    /** Large data take another way, through Taylor bounds, which NUTS never uses. */
    @ParameterizedTest
    @CsvSource({"logit, binary", "probit, binary", "poisson, count", "tobit, I(y*(y>0))", "negative-binomial, count"})
    void boundsOnTheLikelihoodChangeNothing(String model, String response) {
        Data data = Data.ofEveryKind(6000);
        Conformance.check(data.fit(model, response + " ~ x")).requirePassed();
        Run run = data.fit(model, response + " ~ x").run();
        assertThat(run.samplerStatistics().get(0).get("weight_efficiency")).isGreaterThan(0.6);
        QuantitySummary bounded = run.summary().get("x");
        QuantitySummary plain = data.fit(model, response + " ~ x", "sampler=nuts")
                .minEss(400)
                .run()
                .summary()
                .get("x");
        assertThat(bounded.mean()).isCloseTo(plain.mean(), within(4 * Math.hypot(plain.mcse(), bounded.mcse())));
        assertThat(bounded.sd()).isCloseTo(plain.sd(), withinPercentage(16));
    }
}
