package io.mcmc.math.tail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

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
    void isUndefinedForAShortOrTiedTail() {
        assertThat(ParetoFit.ofExcesses(new double[] {1, 2, 3, 4}).isDefined()).isFalse();
        assertThat(ParetoFit.ofExcesses(new double[] {0, 0, 0, 0, 0, 1, 2}).isDefined())
                .isFalse();
        assertThat(ParetoFit.ofExcesses(new double[90]).isDefined()).isFalse();
    }
}
