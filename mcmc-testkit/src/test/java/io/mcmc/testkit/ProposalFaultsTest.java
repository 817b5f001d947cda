package io.mcmc.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Options;
import io.mcmc.api.Proposal;
import io.mcmc.core.plugin.Plugins;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ProposalFaultsTest {
    private record Fixed(Supplier<Proposer> proposers) implements Proposal {
        @Override
        public String name() {
            return "fixed";
        }

        @Override
        public String description() {
            return "";
        }

        @Override
        public Proposer newProposer(int dimension, Options options) {
            return proposers.get();
        }
    }

    /** Steps that drift upwards, with a share of the ratio that this calls for. */
    private static Proposal.Proposer drifting(double shareOfRatio) {
        return (current, candidate, random) -> {
            Arrays.setAll(candidate, i -> current[i] + 0.2 + random.nextGaussian());
            return shareOfRatio
                    * -0.4
                    * (Arrays.stream(candidate).sum() - Arrays.stream(current).sum());
        };
    }

    private static List<String> failures(Supplier<Proposal.Proposer> proposers) {
        return Conformance.check(new Fixed(proposers), Map.of()).names(Check.Outcome.FAILED);
    }

    @Test
    void theBuiltInProposalsAndDiagnosticsPass() {
        Plugins plugins = Plugins.builtIn();
        assertThat(plugins.all(Proposal.class))
                .isNotEmpty()
                .allSatisfy(found -> Conformance.check(found.plugin(), Map.of()).requirePassed());
        assertThat(plugins.all(Diagnostic.class))
                .isNotEmpty()
                .allSatisfy(found -> Conformance.check(found.plugin(), Map.of()).requirePassed());
    }

    @Test
    void findsAWrongHastingsRatio() {
        assertThat(failures(() -> drifting(1))).isEmpty();
        assertThat(failures(() -> drifting(0.7))).containsExactly("Hastings ratio");
    }

    @Test
    void findsStateThatCannotBeSaved() {
        assertThat(failures(() -> {
                    AtomicInteger steps = new AtomicInteger();
                    return (current, candidate, random) -> {
                        double size = 1 + steps.getAndIncrement() % 2;
                        Arrays.setAll(candidate, i -> current[i] + size * random.nextGaussian());
                        return 0;
                    };
                }))
                .containsExactly("saved state");
    }
}
