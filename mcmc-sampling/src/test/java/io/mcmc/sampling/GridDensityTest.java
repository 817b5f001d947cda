package io.mcmc.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.InputException;
import io.mcmc.math.random.RandomStream;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GridDensityTest {
    @ParameterizedTest
    @ValueSource(doubles = {1e-6, 0.01, 1, 20})
    void aNormalOfAnyWidthIntegratesToOne(double sd) {
        assertThat(new GridDensity(x -> Targets.normal(x, 3.1, sd), 0, "x").logIntegral())
                .isCloseTo(0, within(1e-4));
    }

    @Test
    void twoModesGetTheirWeightsInIndependentDraws() {
        GridDensity.Chain chain = new GridDensity(
                        x -> Math.log(
                                0.7 * Math.exp(Targets.normal(x, -2, 0.1)) + 0.3 * Math.exp(x - 4 - Math.exp(x - 4))),
                        0,
                        "x")
                .newChain();
        RandomGenerator random = RandomStream.of(4, 0);
        double[] draws =
                DoubleStream.generate(() -> chain.next(random)).limit(100_000).toArray();
        double above = 0.3 * Math.exp(-1);
        assertThat(Arrays.stream(draws).filter(x -> x > 4).count() / 1e5)
                .isCloseTo(above, within(4.5 * Math.sqrt(above * (1 - above) / 1e5)));
        assertThat(Arrays.stream(draws).distinct().count()).isGreaterThan(99_000);
    }

    @Test
    void aDensityThatNeverFallsIsRefused() {
        assertThatThrownBy(() -> new GridDensity(x -> -Math.exp(-x), 0, "sigma"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("sigma is improper");
    }
}
