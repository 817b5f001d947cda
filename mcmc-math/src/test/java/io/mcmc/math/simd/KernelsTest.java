package io.mcmc.math.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.math.random.RandomStream;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KernelsTest {
    private final Kernels scalar = Kernels.scalar();
    private final Kernels vector = Kernels.fastest();
    private final RandomGenerator random = RandomStream.of(1, 0);

    private double[] uniform(int n, double low, double high) {
        return random.doubles(n, low, high).toArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7, 16, 33, 189, 512})
    void linearKernelsAgree(int n) {
        double[][] columns = new double[7][];
        Arrays.setAll(columns, j -> uniform(n, -1, 1));
        double[] x = uniform(n, -1, 1);
        assertThat(vector.sum(x, n)).isCloseTo(Arrays.stream(x).sum(), within(1e-12));
        assertThat(scalar.sum(x, n)).isCloseTo(Arrays.stream(x).sum(), within(1e-12));
        double[] expected = new double[7];
        for (int j = 0; j < 7; j++) {
            for (int i = 0; i < n; i++) {
                expected[j] += columns[j][i] * x[i];
            }
        }
        for (Kernels kernels : List.of(scalar, vector)) {
            double[] dots = new double[7];
            kernels.addDots(columns, 7, x, dots, n);
            assertThat(dots).containsExactly(expected, within(1e-12));
            assertThat(kernels.dot(columns[2], x, n)).isCloseTo(expected[2], within(1e-12));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 15, 16, 189, 512})
    void aTileIsFourSingleCombinationsBitForBit(int n) {
        double[][] columns = new double[5][];
        double[][] coefficients = new double[6][];
        Arrays.setAll(columns, j -> uniform(n, -1, 1));
        Arrays.setAll(coefficients, j -> uniform(5, -1, 1));
        double[] base = uniform(n, -1, 1);
        double[][] tile = new double[Kernels.TILE][n];
        vector.combineTile(base, columns, coefficients, 2, tile, n);
        for (int t = 0; t < Kernels.TILE; t++) {
            double[] single = new double[n];
            vector.combine(base, columns, coefficients[2 + t], single, n);
            assertThat(tile[t]).isEqualTo(single);
            scalar.combine(base, columns, coefficients[2 + t], single, n);
            assertThat(tile[t]).containsExactly(single, within(1e-14));
        }
    }

    @Test
    void exponentialsAndLogarithmsAreWithinAFewUlps() {
        double[] x = DoubleStream.concat(random.doubles(2000, -700, 700), random.doubles(2003, -1, 1))
                .toArray();
        double[] exponentials = x.clone();
        vector.exp(exponentials, x.length);
        double[] logarithms = exponentials.clone();
        vector.log(logarithms, x.length);
        for (int i = 0; i < x.length; i++) {
            double exp = StrictMath.exp(x[i]);
            double log = StrictMath.log(exponentials[i]);
            assertThat(exponentials[i]).isCloseTo(exp, within(4 * Math.ulp(exp)));
            assertThat(logarithms[i]).isCloseTo(log, within(4 * Math.ulp(log)));
        }
    }

    @Test
    void extremesKeepTheirMeaning() {
        double infinity = Double.POSITIVE_INFINITY;
        double[] x = {-infinity, -1e9, -800, 0, 800, infinity, Double.NaN, 0};
        vector.exp(x, x.length);
        assertThat(x).isEqualTo(new double[] {0, 0, 0, 1, infinity, infinity, Double.NaN, 1});
        vector.log(x, x.length);
        assertThat(x).isEqualTo(new double[] {-infinity, -infinity, -infinity, 0, infinity, infinity, Double.NaN, 0});
    }

    @ParameterizedTest
    @CsvSource({"1,2", "0.01,1", "1e-200,1e-190", "1e100,1e101"})
    void sumsOfLogarithmsSurviveProductsThatLeaveTheRange(double low, double high) {
        double[] x = uniform(509, low, high);
        double expected = Arrays.stream(x).map(Math::log).sum();
        assertThat(scalar.sumLog(x, x.length)).isCloseTo(expected, withinPercentage(1e-11));
        assertThat(vector.sumLog(x, x.length)).isCloseTo(expected, withinPercentage(1e-11));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 24})
    void polynomialsAgreeWithTheirPowers(int terms) {
        double[] coefficients = uniform(terms, -1, 1);
        double[] x = uniform(77, -1, 1);
        double[] expected = Arrays.stream(x)
                .map(v -> IntStream.range(0, terms)
                        .mapToDouble(j -> coefficients[j] * Math.pow(v, j))
                        .sum())
                .toArray();
        for (Kernels kernels : List.of(scalar, vector)) {
            double[] values = x.clone();
            kernels.polynomial(coefficients, values, values.length);
            assertThat(values).containsExactly(expected, within(1e-13));
        }
    }
}
