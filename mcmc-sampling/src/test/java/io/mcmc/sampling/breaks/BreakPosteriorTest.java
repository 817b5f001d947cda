package io.mcmc.sampling.breaks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Evidence;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Workers;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.sample.Moments;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the cells and the chains to the exact recursion, which the change-point models hold to enumeration. */
class BreakPosteriorTest {
    private static final int DRAWS = 12_000;
    private static final int BATCHES = 30;

    private static BreakPosterior posterior(Segments segments, double a, int minLength, int... counts) {
        return BreakPosterior.of(
                segments,
                Arrays.stream(counts)
                        .mapToObj(m -> new BreakPrior(segments.rows(), m, a, 0.1, minLength))
                        .toList(),
                Workers.SERIAL);
    }

    private static void assertShare(List<Segmentation> draws, Predicate<Segmentation> event, double probability) {
        double[] means = new double[BATCHES];
        for (int i = 0; i < draws.size(); i++) {
            means[i * BATCHES / draws.size()] += event.test(draws.get(i)) ? (double) BATCHES / draws.size() : 0;
        }
        double variance = Math.max(Moments.variance(means) / BATCHES, probability * (1 - probability) / draws.size());
        assertThat(Moments.mean(means)).isCloseTo(probability, within(4.5 * Math.sqrt(variance) + 1e-9));
    }

    private static void assertAgree(BreakPosterior exact, BreakPosterior other) {
        assertThat(other.isExact()).isFalse();
        Evidence found = other.evidence(0, new SamplingContext(RandomStream.of(1, 0), Workers.SERIAL, 0));
        assertThat(found.standardError()).isLessThan(0.03);
        assertThat(found.logMarginalLikelihood())
                .isCloseTo(exact.quickEvidence(0).logMarginalLikelihood(), within(4.5 * found.standardError()));
        List<Segmentation> draws = other.draws(DRAWS, RandomStream.of(2, 0));
        double[][] probabilities = exact.exactProbabilities(0);
        for (int j = 0; j < probabilities.length; j++) {
            double below = 0;
            int row = 0;
            for (double level : new double[] {0.1, 0.5, 0.9}) {
                while (below < level) {
                    below += probabilities[j][++row];
                }
                int index = j + 1;
                int bound = row;
                assertShare(draws, draw -> draw.path()[index] <= bound, Math.min(1, below));
            }
        }
    }

    /** The series has three breaks, so some of these have too few and some too many. */
    @ParameterizedTest
    @CsvSource({"1,100,1", "2,100,1", "3,100,1", "5,100,1", "6,1,1", "4,100,40", "3,100,499"})
    void cellsAgreeWithEveryPosition(int breaks, double a, int minLength) {
        NormalMeans series = NormalMeans.of(2000, row -> row < 613 ? 0 : row < 1200 ? 0.3 : row < 1225 ? 1.6 : 0.2, 5);
        assertAgree(
                posterior(series, a, minLength, breaks),
                posterior(series.with(breaks == 1 ? 150 : 400, 0), a, minLength, breaks));
    }

    @Test
    void equalJumpsShareOneBreak() {
        NormalMeans half = NormalMeans.of(2000, row -> row < 1333 ? 0 : 6, 3);
        double[] sums = Arrays.copyOf(half.sums(), 4001);
        for (int row = 1; row <= 2000; row++) {
            sums[2000 + row] = 2 * sums[2000] - sums[2000 - row];
        }
        NormalMeans mirrored = new NormalMeans(sums, 2400, 0);
        assertThat(posterior(mirrored, 1e4, 1, 1).exactProbabilities(0)[0][1333])
                .isBetween(0.4, 0.6);
        assertAgree(posterior(mirrored, 1e4, 1, 1), posterior(mirrored.with(200, 0), 1e4, 1, 1));
    }

    @ParameterizedTest
    @CsvSource({"0.3,breaks-independence", "1.1,breaks-stepwise"})
    void noisyWeightsLeaveThePosteriorAlone(double blur, String sampler) {
        NormalMeans series = NormalMeans.of(60, row -> row / 20 % 2, 7);
        BreakPosterior noisy = posterior(series.with(2400, blur), 2, 1, 3);
        assertThat(noisy.sampler((regimes, random, draw) -> {}).name()).isEqualTo(sampler);
        assertAgree(posterior(series, 2, 1, 3), noisy);
        List<Segmentation> mixed =
                posterior(series.with(2400, blur), 2, 1, 1, 2, 3).draws(DRAWS, RandomStream.of(3, 0));
        double[] shares = posterior(series, 2, 1, 1, 2, 3).shares();
        assertShare(mixed, draw -> draw.breaks() == 1, shares[0]);
        assertShare(mixed, draw -> draw.breaks() == 3, shares[2]);
    }

    @Test
    void aLoneBreakFallsWhereItsTermsSay() {
        NormalMeans series = NormalMeans.of(3, row -> row, 1);
        SegmentEvidence evidence = series.newEvidence();
        double early = evidence.logEvidence(0, 1) + evidence.logEvidence(1, 3);
        double late = evidence.logEvidence(0, 2) + evidence.logEvidence(2, 3) + Math.log(2 / 3.1);
        assertThat(posterior(series, 2, 1, 1).exactProbabilities(0)[0][1])
                .isCloseTo(1 / (1 + Math.exp(late - early)), within(1e-12));
    }
}
