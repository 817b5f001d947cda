package io.mcmc.math.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecialFunctionsTest {
    /** I_x(a, 1) is x^a, and I_x(1, b) is 1 - (1 - x)^b. */
    @ParameterizedTest
    @CsvSource({"0.25, 3", "0.25, 5000", "40, 2", "1e20, 0.001"})
    void theIncompleteBetaHasItsClosedForms(double odds, double shape) {
        assertThat(SpecialFunctions.logIncompleteBeta(odds, shape, 1))
                .isCloseTo(-shape * Math.log1p(1 / odds), within(1e-10));
        assertThat(SpecialFunctions.logIncompleteBeta(odds, 1, shape))
                .isCloseTo(Math.log(-Math.expm1(-shape * Math.log1p(odds))), within(1e-10));
    }
}
