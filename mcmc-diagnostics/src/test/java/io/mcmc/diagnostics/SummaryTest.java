package io.mcmc.diagnostics;

import static io.mcmc.diagnostics.Simulated.chains;
import static io.mcmc.diagnostics.Simulated.draws;
import static io.mcmc.diagnostics.Simulated.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.api.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryTest {
    private static QuantitySummary summarise(double[][] chains) {
        return Summary.of(draws(chains), Workers.SERIAL).get("a");
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.3, 0, 0.6, 0.98})
    void effectiveSizeIsThatOfTheAutoregression(double correlation) {
        int length = 50_001;
        double truth = 4 * length * (1 - correlation) / (1 + correlation);

        QuantitySummary summary = summarise(chains(1, 4, length, correlation));

        assertThat(summary.mixing().essBulk()).isCloseTo(truth, withinPercentage(15));
        assertThat(summary.mcse()).isCloseTo(1 / Math.sqrt(truth), withinPercentage(10));
        assertThat(summary.mixing().rhat()).isLessThan(1.01);
    }

    @Test
    void foldingFindsChainsThatDifferOnlyInSpread() {
        double[][] chains = chains(2, 4, 1000, 0);
        chains[0] = map(chains, x -> 3 * x)[0];

        assertThat(summarise(chains).mixing().rhat()).isGreaterThan(1.1);
    }

    @Test
    void neitherScaleNorLocationChangesTheMixing() {
        double[][] chains = chains(3, 4, 500, 0.5);
        Mixing plain = summarise(chains).mixing();

        for (double[][] moved : List.of(map(chains, x -> 1e-30 * x), map(chains, x -> 1e6 + x))) {
            assertThat(summarise(moved).mixing().essMean()).isCloseTo(plain.essMean(), withinPercentage(1e-5));
            assertThat(summarise(moved).mixing().essTail()).isEqualTo(plain.essTail());
        }
    }

    @Test
    void aConstantHasItsValueAndNothingElse() {
        QuantitySummary summary = summarise(map(chains(1, 2, 50, 0), x -> 0.1));

        assertThat(summary.isConstant()).isTrue();
        assertThat(Arrays.copyOf(summary.figures(), 7)).containsExactly(0.1, 0, 0.1, 0.1, 0.1, 0.1, 0.1);
        assertThat(Arrays.stream(summary.figures(), 7, 11)).allMatch(x -> x.isNaN());
    }

    @Test
    void aDiscreteQuantityUsesTheHalfThatIsDefined() {
        Mixing mixing =
                summarise(map(chains(4, 4, 500, 0.5), x -> x > 0.5 ? 1 : 0)).mixing();

        assertThat(mixing.essTail()).isCloseTo(mixing.essMean(), withinPercentage(1e-8));
    }

    @Test
    void nonFiniteDrawsSpoilOnlyTheirOwnQuantity() {
        double[][] broken = chains(5, 2, 100, 0);
        broken[0][0] = Double.POSITIVE_INFINITY;
        broken[1][7] = Double.NaN;

        Summary summary = Summary.of(draws(broken, chains(6, 2, 100, 0)), Workers.SERIAL);

        assertThat(summary.get("a").nonFinite()).isEqualTo(2);
        assertThat(Arrays.stream(summary.get("a").figures())).allMatch(x -> x.isNaN());
        assertThat(Arrays.stream(summary.get("b").figures())).noneMatch(x -> x.isNaN());
    }

    @Test
    void unequalChainsAreEstimatedWholeAndJudgedOnTheirEnds() {
        double[][] even = chains(7, 2, 100, 0);
        double[] longer = DoubleStream.concat(DoubleStream.of(1000), Arrays.stream(even[1]))
                .toArray();

        QuantitySummary summary = summarise(new double[][] {even[0], longer});

        assertThat(summary.mixing()).isEqualTo(summarise(even).mixing());
        assertThat(summary.mean()).isCloseTo((200 * summarise(even).mean() + 1000) / 201, within(1e-12));
    }

    @Test
    void mixingNeedsSixDrawsButOnlyOneChain() {
        assertThat(summarise(chains(8, 4, 5, 0)).mixing()).isEqualTo(Mixing.UNDEFINED);
        assertThat(summarise(chains(8, 1, 6, 0)).mixing().rhat()).isFinite();
    }

    @Test
    void marksOnlyTailsWithoutAVariance() {
        double[][] normal = chains(9, 4, 2000, 0);

        assertThat(summarise(map(normal, x -> -1 / Math.abs(x))).isHeavyTailed())
                .isTrue();
        assertThat(summarise(normal).isHeavyTailed()).isFalse();
        assertThat(summarise(map(normal, x -> x > 2.5 ? 100 : Math.rint(x))).isHeavyTailed())
                .isFalse();
    }
}
