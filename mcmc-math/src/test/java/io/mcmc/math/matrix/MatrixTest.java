package io.mcmc.math.matrix;

import static io.mcmc.math.matrix.Differences.assertGradient;
import static io.mcmc.math.matrix.Differences.gradientAt;
import static io.mcmc.math.matrix.Differences.scattered;
import static io.mcmc.math.matrix.Differences.valuesAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.math.autodiff.Binary;
import io.mcmc.math.autodiff.Var;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class MatrixTest {
    private static final double[] POINT = scattered(48);
    private static final Matrix A = Matrix.of(6, 6, Var.input(0, 36));
    private static final Matrix B = Matrix.of(6, 2, Var.input(36, 12));
    private static final Matrix POSITIVE = A.timesOwnTranspose().plusDiagonal(Var.of(0.5));

    private static void assertSame(Var found, Var expected) {
        assertThat(valuesAt(found, POINT)).containsExactly(valuesAt(expected, POINT), within(1e-11));
    }

    @Test
    void laysElementsOutByColumns() {
        Matrix m = Matrix.ofRows(new double[] {1, 2, 3}, new double[] {4, 5, 6});
        assertThat(m.elements().values()).containsExactly(1, 4, 2, 5, 3, 6);
        assertThat(m.row(1).values()).containsExactly(4, 5, 6);
        assertThat(m.column(2).values()).containsExactly(3, 6);
        assertThat(m.diagonal().values()).containsExactly(1, 5);
        assertThat(m.times(Var.of(1, 0, -2)).values()).containsExactly(-5, -8);
        assertThat(m.timesOwnTranspose().elements().values()).containsExactly(14, 32, 32, 77);
        assertThat(m.scaleRows(Var.of(2, -1)).row(1).values()).containsExactly(-4, -5, -6);
        assertThat(m.scaleColumns(Var.of(2, 0, 1)).row(1).values()).containsExactly(8, 0, 6);
        assertThat(m.plusEachColumn(Var.of(10, 20)).column(1).values()).containsExactly(12, 25);
        assertThat(Matrix.each(2, 3, (i, j) -> i.times(3).plus(j).plus(1))
                        .elements()
                        .values())
                .containsExactly(m.elements().values());
    }

    @Test
    void takesRowsColumnsAndElementsInLoops() {
        assertSame(Var.each(6, B::row), B.transpose().elements());
        assertSame(Var.each(2, B::column), B.elements());
        assertSame(
                Matrix.each(6, 2, (i, j) -> A.row(i).times(B.column(j)).sum()).elements(),
                A.times(B).elements());
        assertSame(Var.each(6, i -> A.at(i, i)), A.diagonal());
    }

    @Test
    void refusesARowPastTheLastAndShapesThatDoNotMatch() {
        assertThatThrownBy(() -> B.at(6, 0)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> valuesAt(Var.each(7, i -> B.at(i, Var.of(0))), POINT))
                .hasMessageContaining("6");
        assertThatThrownBy(() -> B.times(A)).hasMessage("a 6 by 2 matrix and a 6 by 6 matrix do not match");
        assertThatThrownBy(B::cholesky).hasMessage("a 6 by 2 matrix is not square");
        assertThatThrownBy(() -> B.scaleRows(Var.of(1, 2))).hasMessageContaining("1 or 6");
    }

    @Test
    void factorsAndSolves() {
        Matrix factor = POSITIVE.cholesky();
        assertSame(factor.timesOwnTranspose().elements(), POSITIVE.elements());
        assertSame(factor.times(factor.solveLower(B)).elements(), B.elements());
        assertSame(POSITIVE.times(POSITIVE.solvePositiveDefinite(B)).elements(), B.elements());
        assertSame(POSITIVE.eigenvalues().log().sum(), POSITIVE.logDeterminant());
    }

    @Test
    void findsTheKnownEigenvaluesOfAPath() {
        Matrix path = Matrix.each(7, 7, (i, j) -> i.minus(j).square().apply(Binary.EQUAL, Var.of(1)));
        double[] expected = new double[7];
        Arrays.setAll(expected, k -> -2 * Math.cos((k + 1) * Math.PI / 8));
        assertThat(path.eigenvalues().values()).containsExactly(expected, within(1e-14));
    }

    static Stream<Var> operations() {
        Matrix lower = A.plusDiagonal(Var.of(3));
        return Stream.of(
                A.times(B).elements(),
                A.times(A).elements(),
                Matrix.of(6, 6, Var.of(scattered(36))).times(B).elements(),
                POSITIVE.cholesky().elements(),
                lower.solveLower(B).elements(),
                lower.solveLowerTransposed(B).elements(),
                POSITIVE.solvePositiveDefinite(Var.of(scattered(6))),
                POSITIVE.logDeterminant(),
                A.plus(A.transpose()).eigenvalues(),
                Var.each(2, j -> POSITIVE.plusDiagonal(B.column(j).exp()).solvePositiveDefinite(B.column(j))),
                Var.lastOf(4, B.column(0), (t, state) -> A.times(state)));
    }

    @ParameterizedTest
    @MethodSource("operations")
    void differentiates(Var operation) {
        assertGradient(operation, POINT);
    }

    @Test
    void givesNanWhereThereIsNoValue() {
        Matrix m = Matrix.square(Var.input(0, 4));
        assertThat(valuesAt(m.logDeterminant(), 1, 2, 2, 1)[0]).isNaN();
        assertThat(valuesAt(m.logDeterminant(), 2, 1, 0, 2)[0])
                .as("not symmetric")
                .isNaN();
        assertThat(valuesAt(m.eigenvalues(), 2, 1, 0, 2)[0]).isNaN();
        assertThat(valuesAt(m.logDeterminantOfFactor(), 2, 1, 1, 2)[0]).isNaN();
        assertThat(valuesAt(m.solveLower(Var.of(1, 1)), 2, 1, 0, 0)[0]).isNaN();
    }

    @Test
    void aFailureInABranchNotTakenLeavesTheGradientAlone() {
        Matrix m = Matrix.square(Var.input(0, 4));
        Var chosen = Var.ifElse(m.at(0, 0).apply(Binary.LESS, Var.of(0)), m.at(1, 1), m.logDeterminant());
        assertThat(gradientAt(chosen, -1, 2, 2, 1)).containsExactly(0, 0, 0, scattered(1)[0]);
    }

    @ParameterizedTest
    @EnumSource(CovarianceKernel.class)
    void kernelsFollowTheirFormulas(CovarianceKernel kernel) {
        double r = 2.5;
        double expected =
                switch (kernel) {
                    case SQUARED_EXPONENTIAL -> Math.exp(-r * r / 2);
                    case MATERN_1_2 -> Math.exp(-r);
                    case MATERN_3_2 -> (1 + Math.sqrt(3) * r) * Math.exp(-Math.sqrt(3) * r);
                    case MATERN_5_2 -> (1 + Math.sqrt(5) * r + 5 * r * r / 3) * Math.exp(-Math.sqrt(5) * r);
                };
        Matrix points = Matrix.ofRows(new double[] {1, 1}, new double[] {4, 5});
        assertThat(kernel.matrix(points, Var.of(3), Var.of(2)).elements().values())
                .containsExactly(new double[] {9, 9 * expected, 9 * expected, 9}, within(1e-13));

        Var scales = Var.input(0, 3).exp();
        assertGradient(
                Var.join(
                        kernel.matrix(B, scales.at(0), scales.slice(1, 3)).elements(),
                        kernel.between(B.column(0), Var.of(0.3, 2), scales.at(0), scales.at(1))
                                .elements()),
                POINT);
    }
}
