package io.mcmc.models.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Evidence;
import io.mcmc.core.Fit;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.sampling.geometry.Densities;
import io.mcmc.sampling.independence.LogWeights;
import io.mcmc.testkit.Calibration;
import io.mcmc.testkit.Conformance;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Puts every model through the test kit, under fixed proper priors. */
class ConformanceTest {
    private static final String SIGMA = "prior=sigma=lognormal(0,0.5)";

    static Stream<String> fits() {
        return Stream.of(
                "linear; y ~ x; B0=2,1,1,2; " + SIGMA,
                "tobit; grade ~ x; B0=1; above=2; " + SIGMA,
                "quantile; y ~ x; B0=1; tau=0.8; " + SIGMA,
                "logit; binary ~ x; B0=0.5",
                "probit; binary ~ x; B0=1,0; prior=x=exponential(1)",
                "poisson; count ~ x + offset(x/3); B0=2",
                "negative-binomial; count ~ x; B0=2; e=4; f=4; g=2",
                "svd-regression; y ~ x + I(x^2); a0=8; b0=8; c0=6; d0=30; g0=0.2",
                "linear; y ~ x + (1 + x | g); B0=1; lkj=2; prior=sd_g=lognormal(-0.5,0.5); " + SIGMA,
                "logit; binary ~ x + (1 | g) + (1 | h); B0=1",
                "poisson; count ~ x + (1 + x | g); B0=4; r=8; R=0.2");
    }

    private static Fit fit(String line) {
        Data data = Data.ofEveryKind(24).with("g", (row, random) -> row % 4).with("h", (row, random) -> row % 3);
        String[] parts = line.split("; ", -1);
        return data.fit(parts[0], parts[1], Arrays.copyOfRange(parts, 2, parts.length));
    }

    @ParameterizedTest
    @MethodSource("fits")
    @ValueSource(
            strings = {
                "ordered-probit; grade ~ x; prior=weak",
                "multinomial-logit; grade ~ x + choicevar(y, \"w\", \"0\") + choicevar(x, \"w\", \"1\") + choicevar(h, \"w\", \"2\"); prior=weak",
                "linear; y ~ x + (1 + x + count | g/h); prior=weak"
            })
    void conforms(String line) {
        Conformance.check(fit(line)).requirePassed();
    }

    @ParameterizedTest
    @MethodSource("fits")
    void isCalibrated(String line) {
        Calibration.check(fit(line), line.contains("|") ? 60 : 100).requirePassed();
    }

    /** Simulated apart from the models, with enough rows that no category goes missing. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void categoricalModelsAreCalibrated(boolean ordered) {
        Calibration.check(
                        source -> {
                            double[] truth = Matrices.scaled(0.25, Densities.noise(2, source));
                            Data data = new Data(120);
                            data.with("grade", (row, random) -> {
                                double x = data.at("x", row);
                                double latent = truth[0] + source.nextGaussian();
                                return ordered
                                        ? (latent > 0 ? 1 : 0) + (latent > Math.exp(truth[1] - 0.5) ? 1 : 0)
                                        : LogWeights.pick(
                                                LogWeights.shares(new double[] {0, truth[0] * x, truth[1] * x}),
                                                source);
                            });
                            return ordered
                                    ? new Calibration.Trial(
                                            data.fit("ordered-probit", "grade ~ 1", "B0=16", "a0=-0.5", "A0=16"),
                                            Map.of("(Intercept)", truth[0], "gamma[2]", Math.exp(truth[1] - 0.5)))
                                    : new Calibration.Trial(
                                            data.fit("multinomial-logit", "grade ~ x - 1", "B0=16"),
                                            Map.of("x[1]", truth[0], "x[2]", truth[1]));
                        },
                        100)
                .requirePassed();
    }

    /** With this many effects the default is split Hamiltonian Monte Carlo. */
    @Test
    void manyCrossedEffectsAgreeWithNuts() {
        Data data = Data.ofEveryKind(300).with("g", (row, random) -> row % 60).with("h", (row, random) -> row % 7);
        Fit fit = data.fit("poisson", "count ~ x + (1 | g) + (1 | h)", "prior=weak");
        Conformance.check(fit).requirePassed();
        Conformance.compareSamplers(fit).requirePassed();
    }

    @Test
    void integratingTheEffectsOutAgreesWithSamplingThem() {
        Conformance.compareSamplers(fit("linear; y ~ x + (1 + x | g) + (1 | h); prior=weak"))
                .requirePassed();
    }

    /** A row whose response is missing and whose predictors are 0 changes neither the components nor the evidence. */
    @Test
    void aMissingResponseLeavesTheEvidenceOfTheOthers() {
        Data whole = Data.ofEveryKind(12);
        Data more = new Data(13)
                .with("x", (row, random) -> row < 12 ? whole.at("x", row) : 0)
                .with("y", (row, random) -> row < 12 ? whole.at("y", row) : Double.NaN);
        Evidence exact =
                whole.fit("svd-regression", "y ~ x - 1", "a0=4", "b0=4").run().evidence();
        Evidence estimate =
                more.fit("svd-regression", "y ~ x - 1", "a0=4", "b0=4").run().evidence();
        assertThat(estimate.logMarginalLikelihood())
                .isCloseTo(exact.logMarginalLikelihood(), within(4 * estimate.standardError() + 1e-4));
    }
}
