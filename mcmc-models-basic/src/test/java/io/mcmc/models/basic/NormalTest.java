package io.mcmc.models.basic;

import static io.mcmc.models.basic.Calls.assertEvidence;
import static io.mcmc.models.basic.Calls.assertMoments;
import static io.mcmc.models.basic.Calls.fit;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.Prior;
import io.mcmc.api.Support;
import io.mcmc.core.Run;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.prior.PriorFamilies;
import io.mcmc.math.sample.Moments;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NormalTest {
    private static final double[] Y = {4.1, 5.3, 4.8, 6.0, 5.1, 4.4, 5.6, 4.9};
    private static final String DATA = "y 4.1,5.3,4.8,6.0,5.1,4.4,5.6,4.9";

    @Test
    void theDefaultPriorGivesStudentsT() {
        Run run = fit("normal", DATA).run();
        double variance = Moments.variance(Y);
        assertMoments(run, "mu", Moments.mean(Y), Math.sqrt(variance / 8 * 7 / 5));
        assertMoments(run, "tau", 1 / variance, Math.sqrt(2 / 7.0) / variance);
    }

    /** The second case has a mode near the data, and another near the prior with a large sigma. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            normal(4,0.5) | sigma | exponential(1) | 1
            normal(-3,1.55) | tau | gamma(1,1) | -2
            cauchy(0,2) | sigma2 | inv_gamma(3,2) | 2
            """)
    void statedPriorsAgreeWithQuadrature(String onMean, String spread, String onSpread, int power) {
        Prior mean = PriorFamilies.parse(onMean, Support.REAL);
        Prior scale = PriorFamilies.parse(onSpread, Support.POSITIVE);
        double step = 0.04;
        double[] moments = new double[3];
        for (double mu = -16; mu < 16; mu += step) {
            for (double logSigma = -3; logSigma < 6; logSigma += step) {
                double value = Math.exp(power * logSigma);
                double log = mean.logDensity(mu) + scale.logDensity(value) + Math.log(Math.abs(power) * value);
                for (double y : Y) {
                    log += StandardNormal.logDensity((y - mu) / Math.exp(logSigma)) - logSigma;
                }
                for (int order = 0; order < 3; order++) {
                    moments[order] += Math.pow(mu, order) * Math.exp(log) * step * step;
                }
            }
        }
        Run run = fit("normal", DATA, "prior mu=" + onMean, "prior " + spread + "=" + onSpread)
                .run();
        double expected = moments[1] / moments[0];
        assertMoments(run, "mu", expected, Math.sqrt(moments[2] / moments[0] - expected * expected));
        assertEvidence(run, Math.log(moments[0]));
    }

    @Test
    void equalValuesAndTwoPriorsOnTheSpreadAreRefused() {
        assertThatThrownBy(fit("normal", "y 2,2")::run).hasMessageContaining("two distinct values");
        assertThatThrownBy(fit("normal", DATA, "prior tau=gamma(1,1)", "prior sigma=gamma(1,1)")::run)
                .hasMessageContaining("Keep one");
    }
}
