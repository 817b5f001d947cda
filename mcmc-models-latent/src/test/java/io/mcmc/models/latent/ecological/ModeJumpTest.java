package io.mcmc.models.latent.ecological;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.InputException;
import io.mcmc.core.Run;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.sample.Moments;
import io.mcmc.models.latent.Fits;
import io.mcmc.sampling.independence.MixtureFit;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModeJumpTest {
    private static final int BATCHES = 40;

    private static double[] batchMeans(double[] values) {
        double[] means = new double[BATCHES];
        int size = values.length / BATCHES;
        Arrays.setAll(means, batch -> Moments.mean(values, batch * size, (batch + 1) * size));
        return means;
    }

    private static double[][] trace(RidgeKernel kernel, int length, Runnable move) {
        double[][] trace = new double[length][];
        for (int i = 0; i < length; i++) {
            kernel.adapt(1);
            move.run();
            trace[i] = kernel.hyperparameters();
        }
        return trace;
    }

    /** The local moves suffice here, and {@link EcologyTest} holds them to importance sampling. */
    @ParameterizedTest
    @ValueSource(strings = {"ei-hierarchical", "ei-dynamic"})
    void jumpsLeaveThePosteriorAlone(String name) {
        Ecology model = (Ecology) Fits.of(
                        name + " --m0 0.5 --M0 1 --a0 6 --b0 2 --a1 8 --b1 4",
                        "r0,r1,c0,c1;6,2,5,3;0,5,1,4;3,4,NA,2;90,200,110,180;4,4,8,0")
                .model();
        RandomGenerator random = RandomStream.of(1, 0);
        RidgeKernel kernel = new RidgeKernel(model, RidgeKernel.Plan.PILOT, random);
        kernel.startAt(Start.ALL.get(0).logits(model.margins()));
        kernel.adapt(1000);
        double[][] local = trace(kernel, 60_000, () -> {});
        double[][] points = Arrays.stream(local)
                .map(point -> Arrays.copyOf(point, ModeJump.dimension(model)))
                .toArray(double[][]::new);
        ModeJump jump =
                new ModeJump(model, MixtureFit.toDraws(points, 1, random).orElseThrow(), Lattice.Grid.of(1, 1), 1);
        double[] accepted = new double[1];
        double[][] jumping = trace(kernel, 8000, () -> accepted[0] += kernel.jump(jump) / 8000);
        assertThat(accepted[0]).isGreaterThan(0.2);
        for (int k = 0; k < Ecology.HYPERPARAMETERS; k++) {
            double[] expected = batchMeans(Matrices.transpose(local)[k]);
            double[] found = batchMeans(Matrices.transpose(jumping)[k]);
            double error = Math.sqrt((Moments.variance(expected) + Moments.variance(found)) / BATCHES);
            assertThat(Moments.mean(found)).isCloseTo(Moments.mean(expected), within(4.5 * error));
        }
    }

    /** With equal rows, the modes in which either explains a step are mirror images. */
    @Test
    void mirroredModesGetEqualWeights() {
        RandomGenerator random = RandomStream.of(2, 0);
        StringBuilder tables = new StringBuilder("r0,r1,c0,c1");
        for (int t = 0; t < 12; t++) {
            long column = Variates.binomial(random, 200_000, t < 6 ? 0.3 : 0.55);
            tables.append(";100000,100000,").append(column).append(',').append(200_000 - column);
        }
        Run run = Fits.of("ei-dynamic", tables.toString()).minEss(200).run();
        assertThat(run.convergence().converged()).isTrue();
        double[][] first = run.draws().values(2);
        double[][] second = run.draws().values(3);
        double share = 0;
        for (int chain = 0; chain < first.length; chain++) {
            for (int i = 0; i < first[chain].length; i++) {
                share += first[chain][i] > second[chain][i] ? 1.0 / first.length / first[chain].length : 0;
            }
        }
        assertThat(share).isCloseTo(0.5, within(4.5 * 0.5 / Math.sqrt(200)));
    }

    @Test
    void shuffledYearsAreRefusedAndReversedOnesAreNot() {
        String shuffled = "year,r0,r1,c0,c1;2002,1,2,2,1;2001,1,3,2,2;2003,2,2,1,3";
        for (String command : new String[] {"ei-dynamic --id year", "ei-dynamic"}) {
            assertThatThrownBy(Fits.of(command, shuffled)::model)
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("goes back");
            assertThat(Fits.of(command, shuffled.replace("2003", "2000"))
                            .model()
                            .parameters())
                    .hasSize(10);
        }
    }
}
