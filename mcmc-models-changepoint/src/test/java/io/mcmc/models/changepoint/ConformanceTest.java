package io.mcmc.models.changepoint;

import io.mcmc.testkit.Calibration;
import io.mcmc.testkit.Conformance;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConformanceTest {
    static Stream<String> fits() {
        return Stream.of(
                "poisson-change; count ~ 1 + offset(x/3); c0=3; d0=1",
                "poisson-change; count ~ x; B0=2",
                "binary-change; binary ~ 1",
                "probit-change; binary ~ x; B0=0.5",
                "linear-change; y ~ x; B0=2,1,1,2; c0=5; d0=2");
    }

    @ParameterizedTest
    @MethodSource("fits")
    @ValueSource(strings = "ordered-probit-change; grade ~ x")
    void conforms(String line) {
        Conformance.check(Series.ofEveryKind(30).fit(line + "; m=0..2")).requirePassed();
    }

    @ParameterizedTest
    @ValueSource(strings = {"binary-change; binary ~ 1", "probit-change; binary ~ x"})
    void conformsWhenCutIntoCells(String line) {
        Conformance.check(Series.ofEveryKind(line.contains("x") ? 600 : 2500).fit(line + "; m=2"))
                .requirePassed();
    }

    @ParameterizedTest
    @MethodSource("fits")
    void isCalibrated(String line) {
        Calibration.check(Series.ofEveryKind(24).fit(line + "; m=2"), 50).requirePassed();
    }
}
