package io.mcmc.sampling.breaks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Evidence;
import io.mcmc.api.Workers;
import io.mcmc.math.random.RandomStream;
import java.util.List;
import java.util.random.RandomGenerator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditTest {
    private static final int ROWS = 1200;

    /** Normal rows of mean 0 whose variances are inverse gamma(1, 0.001), with a screening that sees nothing. */
    private record Variances(double[] squares, double[] logGammas, int affordableRows) implements Segments {
        private static final double SCALE = 0.001;

        @Override
        public int rows() {
            return ROWS;
        }

        @Override
        public SegmentEvidence newEvidence() {
            return (from, to) -> Math.log(SCALE)
                    + logGammas[to - from]
                    - (1 + (to - from) / 2.0) * Math.log(SCALE + (squares[to] - squares[from]) / 2);
        }

        @Override
        public SegmentEvidence screening() {
            return (from, to) -> 0;
        }

        @Override
        public double[] draw(int from, int to, double[] noise, RandomGenerator random) {
            return new double[0];
        }
    }

    @ParameterizedTest
    @CsvSource({"3,1,100", "3,5,0.01", "3,7,0.02", "4,11,0.05", "2,23,0.001", "5,6,0.01"})
    void findsAShortRegimeBetweenTheCells(int breaks, int length, double sd) {
        RandomGenerator random = RandomStream.of(length, 0);
        double[] squares = new double[ROWS + 1];
        double[] logGammas = new double[ROWS + 1];
        for (int row = 0; row < ROWS; row++) {
            double value = random.nextGaussian() * (row >= 797 && row < 797 + length ? sd : row < 333 ? 1.4 : 1);
            squares[row + 1] = squares[row] + value * value;
            logGammas[row + 1] = Math.log((row + 1) / 2.0) + (row == 0 ? Math.log(Math.PI) / 2 : logGammas[row - 1]);
        }
        List<BreakPrior> prior = List.of(new BreakPrior(ROWS, breaks, 30, 0.1, 1));
        Evidence exact = BreakPosterior.of(new Variances(squares, logGammas, ROWS), prior, Workers.SERIAL)
                .quickEvidence(0);
        Evidence found = BreakPosterior.of(new Variances(squares, logGammas, 240), prior, Workers.SERIAL)
                .quickEvidence(0);
        assertThat(found.standardError()).isBetween(1e-9, 0.05);
        assertThat(found.logMarginalLikelihood())
                .isCloseTo(exact.logMarginalLikelihood(), within(4.5 * found.standardError()));
    }
}
