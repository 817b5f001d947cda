package io.mcmc.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.api.Design;
import io.mcmc.api.Model;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Observations;
import io.mcmc.api.Pointwise;
import io.mcmc.api.Prior;
import io.mcmc.api.Quantity;
import io.mcmc.api.Replicable;
import io.mcmc.api.Request;
import io.mcmc.api.SingleMode;
import io.mcmc.api.Support;
import io.mcmc.api.Target;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.table.Tables;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

class CalibrationTest {
    private static final int TRIALS = 150;

    /** A normal mean with a standard normal prior, whose likelihood counts so many times over. */
    private record NormalMean(double weight, boolean offersPrior) implements ModelProvider {
        @Override
        public String name() {
            return "mean";
        }

        @Override
        public String description() {
            return "";
        }

        @Override
        public Model build(Request request) {
            Design design = request.design("y ~ 1");
            double[] y = design.response().get(0).numbers();
            return new Posterior(
                    Observations.of(design, y, new double[0], false),
                    request.priors().get("mu", Support.REAL, "normal(0,1)"),
                    offersPrior && request.priorOnly() ? 0 : weight);
        }
    }

    private record Posterior(Observations observations, Prior prior, double weight)
            implements Target, SingleMode, Replicable, Pointwise {
        @Override
        public boolean hasSingleMode() {
            return true;
        }

        @Override
        public List<Quantity> parameters() {
            return List.of(Quantity.real("mu"));
        }

        @Override
        public double logDensity(double[] x) {
            double[] terms = new double[observations.size()];
            logLikelihoods(x, 0, terms.length, terms);
            return prior.logDensity(x[0]) + weight * Arrays.stream(terms).sum();
        }

        @Override
        public void logLikelihoods(double[] draw, int from, int to, double[] out) {
            for (int i = from; i < to; i++) {
                out[i - from] = -Math.pow(observations.values()[i] - draw[0], 2) / 2;
            }
        }

        @Override
        public void replicate(double[] draw, RandomGenerator random, double[] values) {
            Arrays.setAll(values, i -> draw[0] + random.nextGaussian());
        }
    }

    private static Fit fit(double weight, double... y) {
        return Mcmc.create()
                .fit(new NormalMean(weight, true))
                .data(Tables.builder().numbers("y", y).build());
    }

    @Test
    void passesTheRightPosterior() {
        assertThat(Calibration.check(fit(1, 0.5, 1, 2), TRIALS).names(Check.Outcome.PASSED))
                .containsExactly("calibration");
    }

    @Test
    void findsALikelihoodThatCountsTooMuch() {
        assertThat(Calibration.check(fit(3, 0.5, 1, 2), TRIALS).toString()).contains("FAILED", "mu is too narrow");
    }

    @Test
    void conformanceFindsAPointwiseLikelihoodThatIsNotTheDensitys() {
        for (boolean offersPrior : new boolean[] {true, false}) {
            for (double weight : new double[] {1, 1.01}) {
                Report report = Conformance.check(Mcmc.create()
                        .fit(new NormalMean(weight, offersPrior))
                        .data(Tables.builder().numbers("y", 0.5, 1, 2).build()));
                assertThat(report.names(weight == 1 ? Check.Outcome.PASSED : Check.Outcome.FAILED))
                        .contains("pointwise");
            }
        }
    }

    @Test
    void findsAPosteriorThatIgnoresTheData() {
        assertThat(Calibration.check(fit(0, 0.5, 1, 2), TRIALS).toString()).contains("FAILED", "the log likelihood");
    }

    @Test
    void findsAWrongPriorWithASimulatorOfOnesOwn() {
        Report report = Calibration.check(
                random -> {
                    double mu = 1.5 + random.nextGaussian();
                    return new Calibration.Trial(fit(1, mu + random.nextGaussian()), Map.of("mu", mu));
                },
                TRIALS);
        assertThat(report.toString()).contains("FAILED", "mu is too low");
    }
}
