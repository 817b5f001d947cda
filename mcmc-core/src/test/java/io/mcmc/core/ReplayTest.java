package io.mcmc.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.api.Model;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.core.request.PriorInForce;
import io.mcmc.core.store.ChainState;
import io.mcmc.core.store.Checkpoint;
import io.mcmc.core.store.RunFolder;
import io.mcmc.core.table.Tables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stored run under a later build. */
class ReplayTest {
    private final Mcmc mcmc = Mcmc.create();

    @TempDir
    Path folder;

    /** The toy, with a default of each kind that depends on the release. */
    private record Release(double scale) implements ModelProvider {
        private Option<Double> width() {
            return Option.number("width", "").withDefault(Double.toString(scale));
        }

        @Override
        public String name() {
            return "changing";
        }

        @Override
        public String description() {
            return "";
        }

        @Override
        public List<Option<?>> options() {
            return List.of(width());
        }

        @Override
        public Model build(Request request) {
            request.priors().get("a", Support.REAL, "normal(0," + scale + ")");
            request.priors()
                    .record("b", Arrays.toString(request.priors().replay("b", scale, Double.POSITIVE_INFINITY)), true);
            request.priors().record("c", "width " + request.options().get(width()), true);
            return new Toy().build(request);
        }
    }

    private Fit fit(double scale) {
        return mcmc.fit(new Release(scale))
                .data(Tables.builder().numbers("y", 1, 2).build())
                .draws(5);
    }

    @Test
    void everyKindOfDefaultIsReplayedToItsLastDigit() {
        List<PriorInForce> recorded = fit(Math.PI).out(folder).run().record().priors();
        assertThat(fit(2).run().record().priors()).isNotEqualTo(recorded);
        assertThat(fit(2).defaultsOf(RunFolder.recordIn(folder)).run().record().priors())
                .isEqualTo(recorded);
    }

    @Test
    void aPriorsNameAndItsFamilyMayBothHoldTheSign() {
        assertThat(fit(2).prior("a = normal(mean = 1, sd = 3)")
                        .run()
                        .record()
                        .priors()
                        .get(0)
                        .description())
                .isEqualTo("normal(1,3)");
    }

    /** The toy's warm-up from a draw takes no random number, so it gives the draws of an unbroken run. */
    @Test
    void chainsOfAnotherBuildGoOnFromTheirLastDrawsWithoutTheirState() {
        Checkpoint state = Toy.fit(mcmc).draws(20).out(folder).run().state();
        List<ChainState> unreadable = new ArrayList<>();
        for (ChainState chain : state.chains()) {
            unreadable.add(new ChainState(
                    chain.iterations(), chain.blocks(), chain.stream(), new byte[3], Map.of(), chain.fault()));
        }
        RunFolder.open(folder).save(state.withChains(unreadable).ofUnknownBuild());

        mcmc.resume(folder, Map.of("draws", List.of("30")));
        double[][] resumed =
                mcmc.resume(folder, Map.of("draws", List.of("40"))).draws().values(0);
        double[][] unbroken = Toy.fit(mcmc).draws(40).run().draws().values(0);
        for (int chain = 0; chain < unbroken.length; chain++) {
            assertThat(resumed[chain]).containsExactly(unbroken[chain], org.assertj.core.data.Offset.offset(1e-12));
        }
    }
}
