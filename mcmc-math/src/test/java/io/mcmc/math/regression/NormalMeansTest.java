package io.mcmc.math.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.api.ResponseScale;
import io.mcmc.api.Support;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NormalMeansTest {
    /** By the midpoint rule on a fine grid. */
    private static double mean(DoubleUnaryOperator f, double centre, double sd) {
        double step = 1e-3;
        double sum = 0;
        for (int i = -14_000; i < 14_000; i++) {
            double z = (i + 0.5) * step;
            sum += f.applyAsDouble(centre + sd * z) * Math.exp(-z * z / 2);
        }
        return sum * step / Math.sqrt(2 * Math.PI);
    }

    @Test
    void averagesProbabilitiesFromRareToCommonAndNarrowToWide() {
        for (double centre : new double[] {-30, -4, -0.3, 0, 2}) {
            for (double sd : new double[] {1e-9, 0.4, 1, 3, 7.9, 8.1, 100}) {
                assertThat(NormalMeans.logistic(centre, sd * sd))
                        .isCloseTo(mean(x -> 1 / (1 + Math.exp(-x)), centre, sd), withinPercentage(1e-6));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void undoesATransformWithinAnyLimits(ResponseScale.Inverse inverse) {
        ResponseScale scale = new ResponseScale(inverse, 1.3, -2);
        for (Support limits : new Support[] {Support.REAL, Support.POSITIVE, new Support(1, 2.5)}) {
            double expected = mean(z -> scale.undo(Math.max(limits.lower(), Math.min(limits.upper(), z))), 0.7, 1.5);
            assertThat(NormalMeans.untransformed(scale, 0.7, 2.25, limits)).isCloseTo(expected, withinPercentage(1e-4));
        }
    }
}
