package io.mcmc.math.autodiff;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.api.SingleMode;
import io.mcmc.api.Support;
import io.mcmc.math.prior.PriorFamilies;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CurvatureTest {
    private static final Var X = Var.input(0, 2);
    private static final Var ETA = DataMatrix.ofColumns(new double[] {1, 1, 1}, new double[] {-1, 0, 2})
            .times(X);

    private static boolean isConcave(Var terms) {
        return new Calculation(terms.sum(), 2).isConcave();
    }

    private static Var form(double offDiagonal) {
        return DataMatrix.ofColumns(new double[] {1, offDiagonal}, new double[] {offDiagonal, 1})
                .quadraticForm(X);
    }

    @Test
    void theUsualLinearModelsAreProvedConcave() {
        assertThat(isConcave(LogDensities.bernoulliLogit(Var.of(0, 1, 1), ETA))).isTrue();
        assertThat(isConcave(LogDensities.poissonLog(Var.of(0, 4, 1), ETA))).isTrue();
        assertThat(isConcave(LogDensities.normal(Var.of(0, 4, 1), ETA, Var.of(1, 2, 3))))
                .isTrue();
        assertThat(isConcave(form(0.5).over(-2))).isTrue();
    }

    @Test
    void nothingElseIs() {
        assertThat(List.of(
                        X.square(),
                        X.square().times(Var.of(-1, 1)),
                        X.square().minus(1).square().negate(),
                        X.at(0).times(X.at(1)).minus(1).square().negate(),
                        Var.of(-1).over(X),
                        form(2).negate(),
                        X.apply(Math::cos, x -> -Math.sin(x)),
                        Var.ifElse(X, X.square().negate(), X),
                        LogDensities.cauchy(ETA, Var.of(0), Var.of(1))))
                .noneMatch(CurvatureTest::isConcave);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"normal(0,1) | true", "cauchy(0,1) | false"})
    void aBuiltModelClaimsOneModeOnlyUnderALogConcavePrior(String prior, boolean single) {
        TargetBuilder model = new TargetBuilder();
        model.add(LogDensities.normal(model.scalar("m", PriorFamilies.parse(prior, Support.REAL)), 9, 2));
        assertThat(((SingleMode) model.build()).hasSingleMode()).isEqualTo(single);
    }
}
