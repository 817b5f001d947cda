package io.mcmc.models.latent.measurement;

import io.mcmc.api.Kernel;
import io.mcmc.api.Quantity;
import io.mcmc.api.Workers;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.random.RandomStream;
import io.mcmc.models.latent.align.Landmarks;
import io.mcmc.models.latent.modes.ModeAwareSampler;
import io.mcmc.models.latent.sampler.Components;
import io.mcmc.models.latent.sampler.LocalSampler;
import io.mcmc.models.latent.trait.Layout;
import io.mcmc.models.latent.trait.Output;
import io.mcmc.models.latent.trait.Symmetry;
import io.mcmc.models.latent.trait.Traits;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The landmarks of one group of factors. Each is found once, when it is first asked for. */
final class DataLandmarks implements Landmarks {
    /** Any will do, but it must never change, or stored runs would turn. */
    private static final long SEED = 1;

    /** The principal components that go into each factor's guess, since a rival mode follows a later one. */
    private static final int COMPONENTS = 3;

    /** The weight of each beside the one before. Equal weights would cancel in a mode that is their difference. */
    private static final double FADE = 0.6;

    private static final int WARM_UP = 80;
    private static final int FEWEST_DRAWS = 80;
    private static final int MOST_DRAWS = 1000;

    /** The cells that the pilot's draws may visit in all, which takes some tenths of a second. */
    private static final double BUDGET = 1e6;

    private final Traits traits;
    private final Symmetry aligned;
    private final int[] lanes;
    private double @Nullable [][] guess;
    private double @Nullable [][][] pilot;

    DataLandmarks(Traits traits, Symmetry aligned, int[] lanes) {
        this.traits = traits;
        this.aligned = aligned;
        this.lanes = lanes;
    }

    @Override
    public synchronized double[][] guess() {
        if (guess == null) {
            Layout layout = traits.layout();
            Components components = new Components(traits.answers());
            double[][] scores = components.principal(
                    Math.min(COMPONENTS * layout.factors(), layout.columns()), RandomStream.of(SEED, 0));
            guess = new double[lanes.length][layout.columns()];
            for (int c = 0; c < scores.length; c++) {
                int k = c % lanes.length;
                int rank = c / lanes.length;
                guess[k] = Matrices.plus(guess[k], Math.pow(FADE, rank), components.overlaps(scores[c]));
            }
        }
        return guess;
    }

    @Override
    public synchronized double[][][] pilot() {
        if (pilot == null) {
            pilot = runPilot();
        }
        return pilot;
    }

    private double[][][] runPilot() {
        Layout layout = traits.layout();
        List<Output> loadings = new ArrayList<>();
        for (int j = 0; j < layout.columns(); j++) {
            for (int lane : lanes) {
                loadings.add(new Output(Quantity.real("loading"), layout.loading(lane, j), 0, 1));
            }
        }
        RandomGenerator random = RandomStream.of(SEED, 1);
        Kernel kernel = new ModeAwareSampler(
                        traits, LocalSampler.choose(traits, loadings, aligned), random, Workers.SERIAL)
                .newKernel(random);
        kernel.warmUp(OptionalInt.of(WARM_UP));
        int count = (int) Math.max(
                FEWEST_DRAWS, Math.min(MOST_DRAWS, BUDGET / traits.answers().cells()));
        double[][][] draws = new double[layout.columns()][lanes.length][count];
        double[] draw = new double[loadings.size()];
        for (int d = 0; d < count; d++) {
            kernel.next(draw);
            for (int q = 0; q < draw.length; q++) {
                draws[q / lanes.length][q % lanes.length][d] = draw[q];
            }
        }
        return draws;
    }
}
