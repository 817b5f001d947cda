package io.mcmc.math.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.math.random.RandomStream;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecompositionsTest {
    private final RandomGenerator random = RandomStream.of(2, 0);

    private double[][] gaussian(int width, int height) {
        double[][] columns = new double[width][height];
        for (double[] column : columns) {
            Arrays.setAll(column, i -> random.nextGaussian());
        }
        return columns;
    }

    private static double[][] square(double[][] rows) {
        return Matrices.times(rows, Matrices.transpose(rows));
    }

    private static void assertClose(double[][] actual, double[][] expected, double tolerance) {
        for (int i = 0; i < expected.length; i++) {
            assertThat(actual[i]).containsExactly(expected[i], within(tolerance));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 6, 700, 40_000})
    void theQrFactorSquaresToTheCrossProducts(int height) {
        double[][] columns = gaussian(6, height);
        assertClose(square(Qr.factor(columns).rows()), square(columns), 1e-12 * height);
    }

    @Test
    void theQrFactorKeepsExtremeScalesAndShowsADependentColumn() {
        double[] huge = {3e170, 4e170};
        double[] tiny = {-4e-170, 3e-170};
        double[][] rows = Qr.factor(new double[][] {huge, tiny, {1, 2}}).rows();
        assertThat(Math.abs(rows[0][0])).isCloseTo(5e170, withinPercentage(1e-12));
        assertThat(Math.abs(rows[1][1])).isCloseTo(5e-170, withinPercentage(1e-12));
        assertThat(rows[2][2]).isCloseTo(0, within(1e-15));
    }

    @Test
    void aCholeskyFactorInvertsItsMatrix() {
        double[][] matrix = square(gaussian(7, 20));
        LowerTriangle factor = LowerTriangle.cholesky(matrix).orElseThrow();
        assertClose(Matrices.times(matrix, factor.inverseOfSquare()), Matrices.identity(7), 1e-12);
        assertThat(LowerTriangle.cholesky(new double[][] {{1, 2}, {2, 1}})).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 8, 30})
    void singularVectorsAreOrthonormalAndDiagonalise(int height) {
        double[][] columns = gaussian(8, height);
        Svd svd = Svd.ofColumns(columns);
        double[][] expected = new double[8][8];
        for (int j = 0; j < 8; j++) {
            expected[j][j] = svd.values()[j] * svd.values()[j];
        }
        assertClose(square(svd.right()), Matrices.identity(8), 1e-13);
        assertClose(square(Matrices.times(svd.right(), columns)), expected, 1e-11);
        assertThat(Matrices.scaled(-1, svd.values())).isSorted();
    }
}
