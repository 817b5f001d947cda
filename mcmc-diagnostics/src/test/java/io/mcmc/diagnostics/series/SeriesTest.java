package io.mcmc.diagnostics.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.diagnostics.Simulated;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Sorted;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SeriesTest {
    private static final int LENGTH = 5003;
    private static final double[][] CHAINS = Simulated.chains(1, 3, LENGTH, 0.99);

    private static double byDefinition(double[][] chains, int lag) {
        double sum = 0;
        for (double[] chain : chains) {
            double mean = Arrays.stream(chain).average().orElseThrow();
            for (int i = 0; i + lag < LENGTH; i++) {
                sum += (chain[i] - mean) * (chain[i + lag] - mean);
            }
        }
        return sum / LENGTH / chains.length;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 63, 64, 65, 127, 128, 4095, 4096, LENGTH - 1})
    void everyRouteGivesTheDefinedAutocovariance(int lag) {
        assertThat(new RealSeries(Chains.pooled(CHAINS), 3, LENGTH).autocovariance(lag))
                .isCloseTo(byDefinition(CHAINS, lag), within(1e-12));
        for (double bound : new double[] {-1, 1}) {
            assertThat(new IndicatorSeries(Sorted.of(Chains.pooled(CHAINS)), bound, 3, LENGTH).autocovariance(lag))
                    .isCloseTo(byDefinition(Simulated.map(CHAINS, x -> x <= bound ? 1 : 0), lag), within(1e-12));
        }
    }

    static Stream<DoubleUnaryOperator> shapes() {
        return Stream.of(
                x -> x,
                x -> 1 / x,
                x -> Math.floor(2 * x),
                x -> Math.exp(100 * x),
                x -> x * 1e-322 + 0.0,
                x -> Math.tanh(x) * Double.MAX_VALUE,
                x -> 7);
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void sortsAnyShapeStably(DoubleUnaryOperator shape) {
        double[] values = Chains.pooled(Simulated.map(CHAINS, shape));
        int[] expected = IntStream.range(0, values.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> values[i]))
                .mapToInt(i -> i)
                .toArray();

        assertThat(Sorted.of(values).positions()).isEqualTo(expected);
    }
}
