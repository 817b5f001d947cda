package io.mcmc.math.tail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.math.random.RandomStream;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParetoFitTest {
    @ParameterizedTest
    @ValueSource(doubles = {-0.5, 0, 0.3, 0.9, 3})
    void recoversTheDistributionFromItsOwnQuantiles(double k) {
        ParetoFit truth = new ParetoFit(k, 2);
        int length = 10_000;
        double[] excesses = new double[length];
        Arrays.setAll(excesses, i -> truth.quantile((i + 0.5) / length));

        ParetoFit fit = ParetoFit.ofExcesses(excesses);

        assertThat(fit.k()).isCloseTo(k, within(0.01));
        assertThat(fit.scale()).isCloseTo(2, withinPercentage(1));
    }

    @Test
    void findsTheShapeOfLogWeightsWhateverTheirLevel() {
        RandomStream random = RandomStream.of(1, 0);
        double[] logWeights = new double[40_000];
        Arrays.setAll(logWeights, i -> 5000 + 0.8 * random.nextExponential());
        logWeights[0] = Double.NEGATIVE_INFINITY;
        double standardError = (1 + 0.8) / Math.sqrt(ParetoFit.tailLength(logWeights.length, 1));

        assertThat(ParetoFit.ofLogWeights(logWeights).k()).isCloseTo(0.8, within(4 * standardError));
    }

    @Test
    void isUndefinedForAShortOrTiedTail() {
        assertThat(ParetoFit.ofExcesses(new double[] {1, 2, 3, 4}).isDefined()).isFalse();
        assertThat(ParetoFit.ofExcesses(new double[] {0, 0, 0, 0, 0, 1, 2}).isDefined())
                .isFalse();
        assertThat(ParetoFit.ofLogWeights(new double[1000]).isDefined()).isFalse();
    }
}
