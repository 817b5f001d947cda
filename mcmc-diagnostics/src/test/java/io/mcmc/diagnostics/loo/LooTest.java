package io.mcmc.diagnostics.loo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.InputException;
import io.mcmc.api.ResultTable;
import io.mcmc.api.Workers;
import io.mcmc.diagnostics.Simulated;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class LooTest {
    private static Loo loo(double[][]... logLikelihoods) {
        return Loo.of(Simulated.draws(logLikelihoods), Workers.SERIAL);
    }

    private static double figure(Loo loo, String column) {
        ResultTable table = loo.pointwiseTable();
        return (Double) table.rows().get(0).get(table.columns().indexOf(column));
    }

    /** For a normal log likelihood with mean m and variance v, leaving it out gives m - v / 2. */
    @Test
    void matchesTheClosedFormOfALognormalLikelihood() {
        Loo loo = loo(Simulated.map(Simulated.chains(1, 4, 5000, 0), z -> 0.5 * z - 3));
        assertThat(loo.elpdLoo().value()).isCloseTo(-3.125, within(0.015));
        assertThat(loo.elpdWaic().value()).isCloseTo(-3.125, within(0.015));
        assertThat(loo.findings()).isEmpty();
    }

    @Test
    void namesAnObservationWithHeavyWeights() {
        Loo loo = loo(Simulated.map(Simulated.chains(2, 4, 1000, 0), z -> -z * z));
        assertThat(loo.findings().get(0).message()).contains("Pareto k above 0.7) for a.");
    }

    @Test
    void aConstantLikelihoodHasEqualWeightsAndNoWarning() {
        Loo loo = loo(Simulated.map(Simulated.chains(3, 2, 100, 0), z -> -2));
        assertThat(loo.elpdLoo().value()).isEqualTo(-2);
        assertThat(figure(loo, "r_eff")).isEqualTo(1);
        assertThat(figure(loo, "pareto_k")).isNaN();
        assertThat(loo.findings()).isEmpty();
    }

    @Test
    void aShortOrTiedTailKeepsItsRawWeights() {
        double[][] tied = Simulated.map(Simulated.chains(4, 2, 500, 0), z -> z > 0 ? -1 : -1.5);
        for (double[][] draws : List.of(tied, Simulated.chains(4, 1, 15, 0))) {
            double harmonic = -Math.log(Arrays.stream(draws)
                    .flatMapToDouble(Arrays::stream)
                    .map(l -> Math.exp(-l))
                    .average()
                    .orElseThrow());
            assertThat(loo(draws).elpdLoo().value()).isCloseTo(harmonic, within(1e-12));
            assertThat(loo(draws).findings().get(0).message()).contains("raw weights");
        }
    }

    @Test
    void theEfficiencyAtAPrimeLengthIsThatOfTheDefinedAutocovariance() {
        double[][] draws = Simulated.map(Simulated.chains(5, 40, 251, 0.6), z -> 0.01 * z);
        assertThat(figure(loo(draws), "r_eff")).isCloseTo(0.25, within(0.04));
    }

    @Test
    void refusesANonFiniteLikelihoodByName() {
        double[][] good = Simulated.chains(6, 2, 100, 0);
        assertThatThrownBy(() -> loo(good, Simulated.map(good, Math::log)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("of b is NaN");
    }
}
