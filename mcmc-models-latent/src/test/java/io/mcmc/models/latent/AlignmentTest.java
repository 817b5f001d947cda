package io.mcmc.models.latent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Draws;
import io.mcmc.api.Quantity;
import io.mcmc.api.Table;
import io.mcmc.core.Destination;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.linalg.Svd;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Moments;
import io.mcmc.models.latent.align.AlignedDraws;
import io.mcmc.models.latent.align.FactorGroup;
import io.mcmc.models.latent.align.Landmarks;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AlignmentTest {
    private static final Table TWO_CLUSTERS = Fits.simulated(300, 7, 4, x -> x);

    private static double mean(Run run, String name) {
        return run.summary().get(name).mean();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void findsTheSimpleStructureAtAnySeed(int seed) {
        Run run = Fits.of("factor --factors 2", TWO_CLUSTERS).seed(seed).run();
        assertThat(run.convergence().converged()).isTrue();
        assertThat(run.record().notes()).anyMatch(note -> note.contains("aligned"));
        for (int j = 1; j <= 7; j++) {
            // The truth is 1.5 / sqrt(1.5² + 1) or 0, and 300 subjects give a standard error under 0.06.
            assertThat(mean(run, "lambda[x" + j + ",1]")).isCloseTo(j <= 4 ? 0.83 : 0, within(0.2));
            assertThat(mean(run, "lambda[x" + j + ",2]")).isCloseTo(j <= 4 ? 0 : 0.83, within(0.2));
        }
    }

    @Test
    void undoesAnyOrthogonalMapOfThreeFactorsAndTurnsTheScoresAlike() {
        double[][] loadings = {{3, 0, 0}, {3, 0, 0}, {0, 2, 0}, {0, 2, 0}, {0, 0, 1}, {0, 0, 1}, {0.5, -1, 2}};
        RandomGenerator random = RandomStream.of(1, 0);
        double[][][] values = new double[21][2][5];
        for (int draw = 0; draw < 10; draw++) {
            double[][] map = Svd.ofColumns(
                            Stream.generate(() -> random.doubles(3, -1, 1).toArray())
                                    .limit(3)
                                    .toArray(double[][]::new))
                    .right();
            for (int q = 0; q < values.length; q++) {
                values[q][draw % 2][draw / 2] = Matrices.dot(map[q % 3], loadings[q / 3]);
            }
        }
        int[][] rows = IntStream.range(0, 6)
                .mapToObj(j -> new int[] {3 * j, 3 * j + 1, 3 * j + 2})
                .toArray(int[][]::new);
        Landmarks noTies = new Landmarks() {
            @Override
            public double[][] guess() {
                return new double[][] {{1, 0, 1, 0, 0, 0}, {0, 0, 0, 1, 1, 0}, {0, 1, 0, 0, 0, -1}};
            }

            @Override
            public double[][][] pilot() {
                throw new AssertionError("Nothing is tied.");
            }
        };
        Draws aligned = AlignedDraws.of(
                Draws.of(
                        IntStream.range(0, 21)
                                .mapToObj(q -> Quantity.real("q" + q))
                                .toList(),
                        values),
                List.of(new FactorGroup(
                        rows, new double[] {1, 1, 1, 1, 1, 1}, new int[][] {{18, 19, 20}}, Optional.of(noTies))));
        for (int q = 0; q < values.length; q++) {
            for (double value : Chains.pooled(aligned.values(q))) {
                assertThat(value).isCloseTo(loadings[q / 3][q % 3], within(1e-6));
            }
        }
    }

    @Test
    void rawDrawsVisitBothMirrorImages() {
        Run run = Fits.of("factor --columns x1,x2,x3,x4 --align false", TWO_CLUSTERS)
                .seed(1)
                .run();
        assertThat(mean(run, "lambda[x1,1]"))
                .isCloseTo(0, within(4.5 * run.summary().get("lambda[x1,1]").mcse()));
        assertThat(run.summary().get("lambda[x1,1]").sd()).isGreaterThan(0.6);
    }

    @Test
    void leavesAnAnchoredFactorAloneAndSignsOneWithOnlyZeros() {
        Run run = Fits.of("factor --factors 2 --constrain lambda[x1,1]<0 --constrain lambda[x1,2]=0", TWO_CLUSTERS)
                .seed(1)
                .run();
        assertThat(run.convergence().converged()).isTrue();
        assertThat(mean(run, "lambda[x2,1]")).isLessThan(-0.6);
        assertThat(mean(run, "lambda[x6,2]")).isGreaterThan(0.6);
    }

    @Test
    void unitsChangeNothingButTheScaleUnderDefaultPriors() {
        Run scaled =
                Fits.of("factor --factors 2", TWO_CLUSTERS).seed(1).draws(50).run();
        Run unscaled = Fits.of("factor --factors 2 --std-var false", TWO_CLUSTERS)
                .seed(1)
                .draws(50)
                .run();
        double variance = Moments.variance(TWO_CLUSTERS.column("x5").numbers());
        assertThat(mean(unscaled, "lambda[x5,2]") / Math.sqrt(variance))
                .isCloseTo(mean(scaled, "lambda[x5,2]"), within(1e-6));
        assertThat(mean(unscaled, "psi[x5]") / variance).isCloseTo(mean(scaled, "psi[x5]"), within(1e-6));
    }

    @Test
    void storedAndMergedRunsAreAlignedAsTheWholeFitIs(@TempDir Path folder) {
        Fit fit = Fits.of("irt", Fits.simulated(30, 6, 6, x -> x > 0 ? 1 : 0))
                .seed(3)
                .draws(40);
        Run whole = fit.copy().run();
        Run first = fit.copy()
                .option("chain-ids", "1,2")
                .out(folder.resolve("first"))
                .run();
        Run second = fit.copy()
                .option("chain-ids", "3,4")
                .out(folder.resolve("second"))
                .run();
        Mcmc.create().merge(List.of(first, second), Destination.folder(folder.resolve("merged"), false));
        assertThat(Mcmc.create().open(folder.resolve("merged")).draws().values(0))
                .isDeepEqualTo(whole.draws().values(0));
    }
}
