package io.mcmc.sampling.breaks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.sampling.independence.LogWeights;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.LogBeta;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BreakPriorTest {
    @ParameterizedTest
    @CsvSource({
        "180,1,9,0.1,1",
        "180,8,2,0.1,1",
        "60,59,3,2,1",
        "150,40,1e6,0.1,2",
        "200,100,50,1,1",
        "200,30,0.1,5,3",
        "12,3,1,1,3"
    })
    void normaliserIsTheConvolutionInLogs(int rows, int breaks, double a, double b, int minLength) {
        double[] lengths = new double[rows];
        Arrays.setAll(
                lengths,
                n -> n < minLength ? Double.NEGATIVE_INFINITY : LogBeta.value(a + n - 1, b + 1) - LogBeta.value(a, b));
        double[] ends = lengths;
        for (int j = 1; j < breaks; j++) {
            double[] before = ends;
            ends = IntStream.range(0, rows)
                    .mapToDouble(t -> LogWeights.total(IntStream.rangeClosed(0, t)
                            .mapToDouble(s -> before[s] + lengths[t - s])
                            .toArray()))
                    .toArray();
        }
        assertThat(new BreakPrior(rows, breaks, a, b, minLength).logNormaliser())
                .isCloseTo(LogWeights.total(Arrays.copyOf(ends, rows - minLength + 1)), within(1e-7));
    }

    @Test
    void refusesBreaksThatCannotFit() {
        assertThatThrownBy(() -> new BreakPrior(11, 3, 1, 1, 3)).isInstanceOf(IllegalArgumentException.class);
    }
}
