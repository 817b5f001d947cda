package io.mcmc.models.basic;

import static io.mcmc.models.basic.Calls.assertEvidence;
import static io.mcmc.models.basic.Calls.assertMoments;
import static io.mcmc.models.basic.Calls.fit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.InputException;
import io.mcmc.api.Table;
import io.mcmc.core.Run;
import io.mcmc.core.table.Tables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConjugateTest {
    @Test
    void binomialRowsArePooled() {
        Run run = fit("MCbinomialbeta", "y 1,9,NA", "n 10").run();
        assertMoments(run, "pi", 0.5, Math.sqrt(0.25 / 23));
        // choose(10, 1) choose(10, 9) B(11, 11), and B(11, 11) = 1 / (21 choose(20, 10)).
        assertEvidence(run, Math.log(100 / (21 * 184756.0)));
        assertThat(run.record().notes()).anyMatch(note -> note.contains("Dropped 1 of 3"));
    }

    @Test
    void aPosteriorPressedAgainstOneKeepsItsEvidence() {
        Run run = fit("beta-binomial", "y 1", "alpha 1", "beta 0.001").run();
        assertEvidence(run, Math.log(1 / 1.001));
    }

    @Test
    void aRateTakesItsExposures() {
        Run run = fit("gamma-poisson", "y 2,0", "exposure 1,3", "alpha 1", "beta 2")
                .run();
        assertMoments(run, "lambda", 0.5, Math.sqrt(3) / 6);
        assertEvidence(run, Math.log(2 / 216.0));
    }

    @Test
    void anImproperPriorHasNoEvidence() {
        Run run = fit("gamma-poisson", "y 4,5").run();
        assertMoments(run, "lambda", 4.75, Math.sqrt(9.5) / 2);
        assertThatThrownBy(run::evidence).isInstanceOf(InputException.class);
    }

    @Test
    void aNormalMeanWeighsPriorAndData() {
        Run run = fit("normal-normal", "y 3", "sigma2 1", "mu0 1", "tau20 3").run();
        assertMoments(run, "mu", 2.5, Math.sqrt(0.75));
        assertEvidence(run, -0.5 - 0.5 * Math.log(8 * Math.PI));
    }

    @Test
    void countsOfCategoriesHaveTheMultinomialCoefficient() {
        Run run = fit("dirichlet-multinomial", "y 2,1,0").run();
        assertMoments(run, "pi[1]", 0.5, Math.sqrt(0.25 / 7));
        // A flat prior makes the ten ways to put three things in three boxes equally likely.
        assertEvidence(run, Math.log(0.1));
    }

    @Test
    void aColumnOfTextIsOneObservationInEachRow() {
        Table votes = Tables.builder().text("vote", "b", "a", "b").build();
        Run run =
                fit("dirichlet-multinomial", "y vote", "alpha0 1,2").data(votes).run();
        assertMoments(run, "pi[b]", 4 / 6.0, Math.sqrt(2 / 9.0 / 7));
        assertEvidence(run, Math.log(2 / 3.0 * 1 / 4 * 3 / 5));
    }

    @Test
    void thePriorCanBeSampledAlone() {
        assertMoments(fit("beta-binomial", "y 9", "n 9", "prior-only true").run(), "pi", 0.5, Math.sqrt(1 / 12.0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            beta-binomial | y 5; n 3 | only 3
            beta-binomial | y -1 | whole number
            beta-binomial | y 1,0,1; n 2,2 | 2 values
            beta-binomial | y 1; alpha 0 | --alpha must be above 0
            beta-binomial | y NA | No row is left
            beta-binomial | y cured | --data
            beta-binomial | y 1; prior pi=normal(0,1) | only a beta
            gamma-poisson | y 1.5 | whole number
            gamma-poisson | y 1; exposure 0 | above 0
            gamma-poisson | y 1; beta -1 | 0 or more
            normal-normal | y 1 | --sigma2
            normal-normal | y 1; sigma2 1; mu0 0 | both --mu0 and --tau20
            dirichlet-multinomial | y 4 | only one category
            dirichlet-multinomial | y 4,1,2; alpha0 1,1 | 3 categories
            """)
    void unfitInputIsRefused(String model, String options, String message) {
        assertThatThrownBy(fit(model, options.split("; "))::run)
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
