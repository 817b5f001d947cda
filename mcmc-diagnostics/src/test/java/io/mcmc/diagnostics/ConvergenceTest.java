package io.mcmc.diagnostics;

import static io.mcmc.diagnostics.Simulated.chains;
import static io.mcmc.diagnostics.Simulated.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.api.Draws;
import io.mcmc.api.Quantity;
import io.mcmc.api.Workers;
import io.mcmc.diagnostics.Convergence.Origin;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ConvergenceTest {
    private static final double[][] GOOD = chains(1, 4, 1000, 0.2);

    private static Convergence judge(Quantity quantity, double[][] chains, Origin origin) {
        Draws draws = Draws.of(List.of(quantity), new double[][][] {chains});
        return Convergence.of(Summary.of(draws, Workers.SERIAL), 1000, origin);
    }

    private static Convergence judge(double[][] chains) {
        return judge(Quantity.real("x"), chains, Origin.CHAIN);
    }

    private static String said(Convergence convergence) {
        return convergence.findings().toString();
    }

    @Test
    void passesWellMixedChainsWithoutARemark() {
        assertThat(judge(GOOD).headline()).startsWith("Converged");
        assertThat(judge(GOOD).findings()).isEmpty();
    }

    @Test
    void slowChainsNeedMoreDrawsAndAreNotTakenForModes() {
        Convergence verdict = judge(chains(2, 4, 1000, 0.999));

        assertThat(verdict.converged()).isFalse();
        assertThat(verdict.separateModes()).isFalse();
        assertThat(said(verdict)).contains("times as many draws");
    }

    @Test
    void settledChainsThatDisagreeAreInSeparateModes() {
        double[][] chains = GOOD.clone();
        chains[2] = map(GOOD, x -> x + 5)[2];

        assertThat(judge(chains).separateModes()).isTrue();
    }

    @Test
    void onlyConstantsAndExactDrawsMayAllStandStill() {
        double[][] still = map(GOOD, x -> 2);

        assertThat(said(judge(still))).contains("FAILURE", "never moved x");
        assertThat(judge(Quantity.constant("x"), still, Origin.CHAIN).converged())
                .isTrue();
        assertThat(judge(Quantity.real("x"), still, Origin.EXACT).converged()).isTrue();
        assertThat(said(judge(Quantity.real("x"), still, Origin.IMPORTED))).contains("FAILURE", "ever changes");
    }

    @Test
    void aDerivedQuantityMayStandStillWhileTheParametersMove() {
        double[][] still = map(GOOD, x -> 1);
        double[][] rounded = map(GOOD, x -> x > 3 ? Math.nextUp(1.0) : 1);
        List<Quantity> both = List.of(Quantity.real("x"), Quantity.real("d"));
        for (double[][] derived : List.of(still, rounded)) {
            Summary summary = Summary.of(Draws.of(both, new double[][][] {GOOD, derived}), Workers.SERIAL);
            Convergence verdict = Convergence.of(summary, 1000, Origin.CHAIN, Set.of("d"));
            assertThat(verdict.converged()).isTrue();
            assertThat(said(verdict)).contains("NOTE", "verdict: d");
        }
        Summary frozen = Summary.of(Draws.of(both, new double[][][] {still, GOOD}), Workers.SERIAL);
        assertThat(said(Convergence.of(frozen, 1000, Origin.CHAIN, Set.of("d"))))
                .contains("never moved x");
    }

    @Test
    void chainsConstantAtDifferentValuesHaveNotConverged() {
        double[][] chains = {map(GOOD, x -> 1)[0], map(GOOD, x -> 2)[0]};
        Convergence verdict = judge(Quantity.real("x"), chains, Origin.IMPORTED);

        assertThat(verdict.converged()).isFalse();
        assertThat(verdict.largestRhat()).isNaN();
        assertThat(judge(Quantity.event("x"), map(chains, x -> x - 1), Origin.CHAIN)
                        .converged())
                .isFalse();
    }

    @Test
    void namesAStuckChain() {
        double[][] chains = GOOD.clone();
        chains[1] = new double[1000];

        assertThat(said(judge(chains))).contains("stuck", "x in chain 2");
    }

    @Test
    void anEventIsJudgedByItsMonteCarloError() {
        double[][] rare = map(chains(3, 4, 200, 0), x -> x > 2 ? 1 : 0);
        double[][] even = map(chains(3, 4, 200, 0), x -> x > 0 ? 1 : 0);

        assertThat(judge(Quantity.event("x"), rare, Origin.CHAIN).converged()).isTrue();
        assertThat(judge(Quantity.event("x"), even, Origin.CHAIN).converged()).isFalse();
        assertThat(judge(rare).converged()).isFalse();
    }

    @Test
    void nonFiniteOrTooFewDrawsHaveNotConverged() {
        assertThat(said(judge(map(GOOD, Math::log)))).contains("FAILURE", "NaN or infinite");
        assertThat(said(judge(chains(1, 4, 5, 0)))).contains("FAILURE", "only 5 draws");
        assertThat(judge(new double[4][0]).converged()).isFalse();
    }
}
