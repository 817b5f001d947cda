package io.mcmc.models.latent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Quantity;
import io.mcmc.core.Fit;
import io.mcmc.core.Run;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.math.random.RandomStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** Independent truth for tiny data: draws from the prior, weighted by the likelihood. */
public final class Importance {
    private static final int DRAWS = 120_000;

    private Importance() {}

    /** One weighted draw. */
    public interface Simulator {
        /** Puts values by name, in the same order each time, and returns their weight. */
        double draw(RandomGenerator random, Map<String, Double> values);
    }

    /** Asserts that the true chance of lying under each of a run's quartiles is right to within Monte Carlo error. */
    public static void assertAgrees(Fit fit, Simulator simulator) {
        Run run = fit.seed(1).minEss(4000).run();
        assertThat(run.convergence().converged()).isTrue();
        List<QuantitySummary> sampled = run.summary().quantities().stream()
                .filter(each -> each.quantity().kind() != Quantity.Kind.CONSTANT)
                .toList();
        double[][] under = new double[sampled.size()][3];
        double[][] squaresUnder = new double[sampled.size()][3];
        double total = 0;
        double squares = 0;
        RandomGenerator random = RandomStream.of(2, 0);
        Map<String, Double> values = new HashMap<>();
        for (int draw = 0; draw < DRAWS; draw++) {
            double weight = simulator.draw(random, values);
            total += weight;
            squares += weight * weight;
            for (int q = 0; q < under.length && weight > 0; q++) {
                QuantitySummary.Quantiles at = sampled.get(q).quantiles();
                double value = values.get(sampled.get(q).name());
                double[] quartiles = {at.lowerQuartile(), at.median(), at.upperQuartile()};
                for (int i = 0; i < 3; i++) {
                    under[q][i] += value <= quartiles[i] ? weight : 0;
                    squaresUnder[q][i] += value <= quartiles[i] ? weight * weight : 0;
                }
            }
        }
        assertThat(total * total / squares).as("the reference's effective size").isGreaterThan(1000);
        for (int q = 0; q < under.length; q++) {
            for (int i = 0; i < 3; i++) {
                double p = (i + 1) / 4.0;
                double ofReference = (squaresUnder[q][i] * (1 - 2 * p) + p * p * squares) / (total * total);
                double error = Math.sqrt(
                        ofReference + p * (1 - p) / sampled.get(q).mixing().ess());
                assertThat(under[q][i] / total).as(sampled.get(q).name()).isCloseTo(p, within(4.5 * error));
            }
        }
    }
}
