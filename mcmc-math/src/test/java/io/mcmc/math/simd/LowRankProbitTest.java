package io.mcmc.math.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.random.RandomStream;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LowRankProbitTest {
    static Stream<LowRankProbit> kernels() {
        return Stream.of(LowRankProbit.scalar(), LowRankProbit.fastest());
    }

    @ParameterizedTest
    @MethodSource("kernels")
    void givesTheDerivativesOfTheLogLikelihood(LowRankProbit kernel) {
        int n = 2 * LowRankProbit.PADDING;
        RandomGenerator random = RandomStream.of(1, 0);
        float[] weights = {0.7f, -1.5f, 0.4f};
        float[] signs = new float[n];
        float[][] lanes = new float[weights.length][n];
        float[][] laneSlopes = new float[weights.length][n];
        double[] slopes = new double[n];
        for (int i = 0; i < n; i++) {
            signs[i] = i % 3 - 1;
            double eta = 0;
            for (int k = 0; k < weights.length; k++) {
                lanes[k][i] = random.nextFloat(-2, 2);
                laneSlopes[k][i] = 1;
                eta += weights[k] * lanes[k][i];
            }
            slopes[i] = signs[i] * StandardNormal.logCdfSlope(signs[i] * eta);
        }
        float[] weightSlopes = new float[weights.length];
        kernel.addRow(signs, weights, lanes, new float[n], weightSlopes, laneSlopes);
        for (int k = 0; k < weights.length; k++) {
            double sum = 0;
            for (int i = 0; i < n; i++) {
                assertThat((double) laneSlopes[k][i]).isCloseTo(1 + weights[k] * slopes[i], within(6e-5));
                sum += lanes[k][i] * slopes[i];
            }
            assertThat((double) weightSlopes[k]).isCloseTo(sum, within(n * 6e-5));
        }
    }
}
