package io.mcmc.math.simd;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.math.random.RandomStream;
import java.util.random.RandomGenerator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ElementaryTest {
    private final RandomGenerator random = RandomStream.of(1, 0);

    @ParameterizedTest
    @ValueSource(doubles = {1e-9, 1e-3, 0.02, 1, 30, 740})
    void agreesWithTheLibraryToTheLastBits(double reach) {
        double worst = 0;
        for (int i = 0; i < 20_000; i++) {
            double x = random.nextDouble(-reach, Math.min(reach, 709));
            double power = StrictMath.exp(x);
            double log = StrictMath.log(power);
            worst = Math.max(worst, Math.abs(Elementary.exp(x) - power) / Math.ulp(power));
            worst = Math.max(worst, Math.abs(Elementary.log(power) - log) / Math.ulp(log));
        }
        assertThat(worst).isLessThanOrEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            doubles = {0, -1e3, 1e3, Double.MIN_VALUE, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
    void keepsTheSpecialCases(double x) {
        assertThat(new double[] {Elementary.exp(x), Elementary.log(-Math.abs(x)), Elementary.log(1)})
                .containsExactly(Math.exp(x), Math.log(-Math.abs(x)), 0);
    }
}
