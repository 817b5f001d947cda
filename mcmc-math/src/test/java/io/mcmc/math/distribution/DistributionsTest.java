package io.mcmc.math.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.math.random.RandomStream;
import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.HypergeometricDistribution;
import org.apache.commons.statistics.distribution.TruncatedNormalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DistributionsTest {
    private static final int DRAWS = 20_000;
    private static final double[][] SCALE = {{2, 0.5}, {0.5, 1}};

    private final RandomGenerator random = RandomStream.of(7, 0);

    /** The mean is held to 4.5 of its standard errors, and the variance to as many of its own. */
    private static void assertMoments(DoubleSupplier draw, double mean, double variance) {
        double[] errors =
                DoubleStream.generate(draw).limit(DRAWS).map(x -> x - mean).toArray();
        assertThat(Arrays.stream(errors).sum() / DRAWS).isCloseTo(0, within(4.5 * Math.sqrt(variance / DRAWS)));
        double fourth = Arrays.stream(errors).map(e -> Math.pow(e, 4)).sum() / DRAWS;
        assertThat(Arrays.stream(errors).map(e -> e * e).sum() / DRAWS)
                .isCloseTo(variance, within(4.5 * Math.sqrt(fourth / DRAWS)));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.2, 1, 40})
    void gammaAndBetaDraws(double shape) {
        assertMoments(() -> Variates.gamma(random, shape), shape, shape);
        BetaDistribution beta = BetaDistribution.of(shape, 3);
        assertMoments(() -> Variates.beta(random, shape, 3), beta.getMean(), beta.getVariance());
    }

    @Test
    void tinyShapesDoNotUnderflow() {
        assertMoments(() -> Variates.logGamma(random, 1e-6), -1e6, 1e12);
        double[] shares = new double[3];
        Dirichlet sparse = new Dirichlet(1e-6, 1e-6, 2e-6);
        assertMoments(
                () -> {
                    sparse.sample(random, shares);
                    return shares[2];
                },
                0.5,
                0.25);
    }

    @ParameterizedTest
    @ValueSource(doubles = {3, 100, 5e6, 1e13})
    void countDraws(double size) {
        assertMoments(() -> (double) Variates.poisson(random, size), size, size);
        assertMoments(() -> (double) Variates.binomial(random, (long) size, 0.2), 0.2 * size, 0.16 * size);
    }

    @ParameterizedTest
    @CsvSource({"-Infinity,Infinity", "0,3", "-9,1.5", "1.5,Infinity", "3,3.5", "-30,-20", "4,8"})
    void truncatedNormalDraws(double lower, double upper) {
        TruncatedNormalDistribution truth = TruncatedNormalDistribution.of(1, 2, lower, upper);
        assertMoments(() -> Variates.truncatedNormal(random, 1, 2, lower, upper), truth.getMean(), truth.getVariance());
    }

    @ParameterizedTest
    @ValueSource(doubles = {-1e4, -38, -37, -1, 0.5, 20})
    void theNormalQuantileInvertsTheLogCdf(double z) {
        assertThat(StandardNormal.quantileOfLog(StandardNormal.logCdf(z))).isCloseTo(z, withinPercentage(1e-10));
    }

    @Test
    void densitiesReduceToKnownOnes() {
        assertThat(new Dirichlet(2, 5).logDensity(new double[] {0.3, 0.7}))
                .isCloseTo(BetaDistribution.of(2, 5).logDensity(0.3), within(1e-12));
        assertThat(new Dirichlet(2, 5).logDensity(new double[] {0.3, 0.3})).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(new Wishart(5, new double[][] {{2}}).logDensity(new double[][] {{3}}))
                .isCloseTo(GammaDistribution.of(2.5, 4).logDensity(3), within(1e-12));
        assertThat(new InverseWishart(5, new double[][] {{2}}).logDensity(new double[][] {{4}}))
                .isCloseTo(GammaDistribution.of(2.5, 1).logDensity(0.25) - Math.log(16), within(1e-12))
                .isCloseTo(new InverseGamma(2.5, 1).logDensity(4), within(1e-12));
        // With 3 degrees of freedom at size 2 the density is exp(-trace / 2) / (4 pi |S|^1.5).
        assertThat(new Wishart(3, SCALE).logDensity(SCALE))
                .isCloseTo(-1 - Math.log(4 * Math.PI) - 1.5 * Math.log(1.75), within(1e-12));
        assertThat(new Wishart(3, SCALE).logDensity(new double[][] {{1, 2}, {2, 1}}))
                .isEqualTo(Double.NEGATIVE_INFINITY);
    }

    @Test
    void matrixDraws() {
        Wishart wishart = new Wishart(3.5, SCALE);
        assertMoments(() -> wishart.sample(random)[0][1], 3.5 * 0.5, 3.5 * (0.25 + 2));
        InverseWishart inverse = new InverseWishart(23, SCALE);
        assertMoments(() -> inverse.sample(random)[0][0], 0.1, 0.01 / 9);
        assertMoments(() -> new InverseGamma(11, 1).sample(random), 0.1, 0.01 / 9);
    }

    @ParameterizedTest
    @CsvSource({"10,5,12,2.5", "500,700,400,0.4", "30,40,20,1e-3", "3,4,7,2"})
    void theNoncentralHypergeometricTiltsTheCentralOne(int first, int second, int total, double odds) {
        HypergeometricDistribution central = HypergeometricDistribution.of(first + second, first, total);
        double[] weights = IntStream.rangeClosed(0, first)
                .mapToDouble(x -> central.probability(x) * Math.pow(odds, x))
                .toArray();
        double sum = Arrays.stream(weights).sum();
        NoncentralHypergeometric tilted = new NoncentralHypergeometric(first, second, total, odds);
        double mean = 0;
        double square = 0;
        for (int x = 0; x <= first; x++) {
            assertThat(Math.exp(tilted.logDensity(x))).isCloseTo(weights[x] / sum, within(1e-12));
            mean += x * weights[x] / sum;
            square += x * x * weights[x] / sum;
        }
        assertMoments(() -> tilted.sample(random), mean, square - mean * mean);
    }
}
