package io.mcmc.models.popdyn.surplus;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.core.Run;
import io.mcmc.core.table.Tables;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.sample.Moments;
import io.mcmc.models.popdyn.Fits;
import io.mcmc.models.popdyn.common.Years;
import io.mcmc.sampling.independence.LogWeights;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

/** One index falls with the stock and one stays flat. Quadrature gives the weight of each account. */
class ModesTest {
    private static final int YEARS = 40;
    private static final double RATE = 0.5;

    private final double[] catches = new double[YEARS];
    private final double[][] indices = new double[2][YEARS];

    private void simulate(double flatSd) {
        RandomGenerator random = RandomStream.of(5, 0);
        double depletion = 1;
        for (int t = 0; t < YEARS; t++) {
            catches[t] = 1000 * depletion * RATE * Math.min(0.95, 0.03 * (t + 1));
            indices[0][t] = depletion * Math.exp(0.1 * random.nextGaussian());
            indices[1][t] = Math.exp(flatSd * random.nextGaussian());
            depletion += RATE * depletion * (1 - depletion) - catches[t] / 1000;
        }
    }

    /** The log biomasses; empty if the stock collapses. */
    private double[] path(double rate, double capacity) {
        double[] logs = new double[YEARS];
        double biomass = capacity;
        for (int t = 0; t < YEARS; t++) {
            logs[t] = Math.log(biomass);
            biomass += rate * biomass * (1 - biomass / capacity) - catches[t];
            if (biomass <= 0) {
                return new double[0];
            }
        }
        return logs;
    }

    /** With a flat log q and an inv_gamma(1, 0.01) variance integrated out of each index. */
    private double logLikelihood(double[] path) {
        double sum = 0;
        for (double[] index : indices) {
            double[] residuals = new double[YEARS];
            for (int t = 0; t < YEARS; t++) {
                residuals[t] = Math.log(index[t]) - path[t];
            }
            sum -= (1 + (YEARS - 1) / 2.0) * Math.log(0.01 + (YEARS - 1) * Moments.variance(residuals) / 2);
        }
        return sum;
    }

    /** The grid in K is geometric from the edge of collapse, which bisection finds. */
    private double chanceOfDepletion() {
        double[] logMasses = {Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY};
        for (double z = -4; z <= 4; z += 0.1) {
            double rate = RATE * Math.exp(0.15 * z);
            double low = 1;
            double edge = 1e5;
            for (int step = 0; step < 70; step++) {
                double middle = (low + edge) / 2;
                boolean survives = path(rate, middle).length > 0;
                low = survives ? low : middle;
                edge = survives ? middle : edge;
            }
            for (double logExcess = -20; logExcess < 14; logExcess += 0.04) {
                double capacity = edge + Math.exp(logExcess);
                double[] path = path(rate, capacity);
                double score = Math.log(capacity) - 7;
                double term = logLikelihood(path) - (z * z + score * score) / 2 + logExcess - Math.log(capacity);
                int state = path[YEARS - 1] < Math.log(capacity / 2) ? 1 : 0;
                logMasses[state] = LogWeights.total(new double[] {logMasses[state], term});
            }
        }
        return LogWeights.shares(logMasses)[1];
    }

    @Test
    void weighsADepletedAgainstAHealthyStock() {
        double flatSd = 0.2;
        simulate(flatSd);
        while (chanceOfDepletion() > 0.9) {
            flatSd *= 0.93;
            simulate(flatSd);
        }
        double chance = chanceOfDepletion();
        assertThat(chance).isGreaterThan(0.1);
        for (int seed = 1; seed <= 3; seed++) {
            Run run = Fits.of(
                            "surplus-production",
                            Tables.builder()
                                    .numbers("year", Years.axis(1, YEARS))
                                    .numbers("catch", catches)
                                    .numbers("a", indices[0])
                                    .numbers("b", indices[1])
                                    .build(),
                            "--index a,b --process-error none --prior K=lognormal(7,1) --prior sigma2_obs=inv_gamma(1,0.01)"
                                    + " --prior r=lognormal(" + Math.log(RATE) + ",0.15)")
                    .seed(seed)
                    .run();
            assertThat(run.convergence().converged()).isTrue();
            Fits.assertMean(run, "kobe[red]", chance, 0.002);
        }
    }
}
