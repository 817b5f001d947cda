package io.mcmc.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Draws;
import io.mcmc.api.Figure;
import io.mcmc.api.Finding;
import io.mcmc.api.Layer;
import io.mcmc.api.Quantity;
import io.mcmc.api.Support;
import io.mcmc.api.Target;
import io.mcmc.api.Transition;
import io.mcmc.core.store.ChainState;
import io.mcmc.core.store.Checkpoint;
import io.mcmc.core.store.RunFolder;
import io.mcmc.math.autodiff.TargetBuilder;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Moments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransitionsTest {
    private final Mcmc mcmc = Mcmc.create();

    /** Three standard normals, whose energy is half a chi-squared variable with six degrees of freedom. */
    static Target normals() {
        TargetBuilder model = new TargetBuilder();
        model.add(model.vector("x", 3, Support.REAL).square().times(-0.5));
        return model.build();
    }

    private Fit fit(int draws) {
        return Toy.fit(mcmc).option("quirk", "bare").option("sampler", "nuts").draws(draws);
    }

    private static double[][][] figures(Source source) {
        Draws figures = source.transitions().orElseThrow();
        return new double[][][] {figures.values(0), figures.values(1), figures.values(2)};
    }

    @Test
    void theEnergyIsThatOfTheDrawAndIsNoQuantity() {
        Run run = fit(2000).run();
        assertThat(run.draws().quantities()).extracting(Quantity::name).containsExactly("x[1]", "x[2]", "x[3]");
        double[] energies = Chains.pooled(figures(run)[Transition.ENERGY]);
        assertThat(Moments.mean(energies)).isCloseTo(3, within(4.5 * Math.sqrt(3 * 3.0 / energies.length)));
        assertThat(run.convergence().findings()).isEmpty();
        assertThat(Toy.fit(mcmc).draws(20).run().transitions()).isEmpty();
    }

    @Test
    void resumingAndMergingKeepThem(@TempDir Path folder) throws IOException {
        List<Run> parts = List.of(
                fit(60).option("chain-ids", "1,4").out(folder.resolve("a")).run(),
                fit(60).option("chain-ids", "2,3").out(folder.resolve("b")).run());
        Path merged = folder.resolve("merged");
        mcmc.merge(parts, Destination.folder(merged, false));
        mcmc.resume(merged, Map.of("draws", List.of("100")));
        assertThat(figures(mcmc.open(merged))).isDeepEqualTo(figures(fit(100).run()));

        Files.delete(merged.resolve("chain-2.transitions"));
        assertThatThrownBy(() -> mcmc.open(merged)).hasMessageContaining("chain-2.transitions is missing");
    }

    @Test
    void drawsFromBeforeTheyWereNotedHaveNone(@TempDir Path folder) {
        Checkpoint state = fit(30).out(folder).run().state();
        List<ChainState> bare = state.chains().stream()
                .map(chain -> chain.inBlocks(chain.blocks(), List.of()))
                .toList();
        RunFolder.open(folder).save(state.withChains(bare));
        double[] energies = figures(mcmc.resume(folder, Map.of("draws", List.of("50"))))[Transition.ENERGY][0];
        assertThat(Arrays.stream(energies, 0, 30)).allMatch(energy -> energy.isNaN());
        assertThat(Arrays.copyOfRange(energies, 30, 50))
                .isEqualTo(Arrays.copyOfRange(figures(fit(50).run())[Transition.ENERGY][0], 30, 50));
    }

    @Test
    void divergencesInImportedDrawsFailEveryVerdictAndAreMarked(@TempDir Path folder) throws IOException {
        RandomGenerator random = RandomStream.of(2, 0);
        StringBuilder text = new StringBuilder(".chain,divergent__,energy__,a,b\n");
        double energy = 0;
        for (int row = 0; row < 4000; row++) {
            // An autoregression's E-BFMI is 2 (1 - 0.95).
            energy = 0.95 * energy + random.nextGaussian();
            boolean divergent = row == 1500 || row == 1501;
            double a = divergent ? 2.5 : random.nextGaussian();
            text.append((1 + row / 1000) + "," + (divergent ? 1 : 0) + "," + energy + "," + a + ",")
                    .append(random.nextGaussian() + "\n");
        }
        Source source = mcmc.source(Files.writeString(folder.resolve("draws.csv"), text));
        assertThat(source.convergence().converged()).isFalse();
        assertThat(mcmc.diagnose(source).verdict().findings())
                .containsAll(source.convergence().findings());
        assertThat(source.convergence().findings())
                .anyMatch(each -> each.severity() == Finding.Severity.FAILURE
                        && each.message().contains("diverged in chain 2,"))
                .anyMatch(each -> each.message().contains("E-BFMI"));
        Figure.Panel panel = mcmc.plot(source).figure("pairs").panels().get(2);
        assertThat(((Layer.Points) panel.layers().get(1)).x()).containsExactly(2.5, 2.5);
    }
}
