package io.mcmc.models.latent.modes;

import io.mcmc.api.Kernel;
import io.mcmc.api.Sampler;
import io.mcmc.api.Workers;
import io.mcmc.models.latent.modes.ModeSurvey.Mode;
import io.mcmc.models.latent.sampler.LocalSampler;
import io.mcmc.models.latent.sampler.Start;
import io.mcmc.models.latent.sampler.Walker;
import io.mcmc.models.latent.trait.ScoreIntegral;
import io.mcmc.models.latent.trait.Traits;
import io.mcmc.sampling.geometry.StoredArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The sampler of every measurement model. With too few factors, or constraints that conflict with the data, there are
 * modes that a {@link LocalSampler} never leaves. So they are searched for and weighed first; chains start in those that
 * matter, and jump between them if there are several.
 */
public final class ModeAwareSampler implements Sampler {
    private static final int WARM_UP = 200;

    /** How often a chain must have entered a mode that the jumps may not reach, for its weight to mean anything. */
    private static final int FEWEST_ENTRIES = 3;

    /**
     * Under constraints that conflict with the data, a light mirror image may be too shallow to hold a pilot, and yet be
     * entered rarely. Chains then start with this many times the draws.
     */
    private static final double RARELY = 6;

    private final LocalSampler local;
    private final Start usual;

    /** Some states of each mode; empty if there was no call for a survey. */
    private final List<List<double[]>> modes;

    private final @Nullable ModeJumps jumps;

    public ModeAwareSampler(Traits traits, LocalSampler local, RandomGenerator random, Workers workers) {
        this.local = local;
        List<Start> starts = Candidates.of(traits, random);
        usual = starts.get(0);
        List<Mode> found =
                starts.size() == 1 ? List.of() : ModeSurvey.of(traits, local, starts, random.nextLong(), workers);
        modes = found.stream().map(mode -> mode.pilot().states()).toList();
        jumps = found.size() > 1 ? new ModeJumps(found) : null;
    }

    @Override
    public String name() {
        return local.name() + (jumps == null ? "" : "+jumps");
    }

    @Override
    public double efficiency() {
        return local.efficiency() / (jumps == null && usual.conflicts() ? RARELY : 1);
    }

    @Override
    public Kernel newKernel(RandomGenerator random) {
        return new Chain(random);
    }

    private final class Chain implements Kernel {
        private final RandomGenerator random;
        private final Walker walker;
        private final @Nullable ScoreIntegral integral;

        /** How often each mode has been entered. */
        private final double[] entries = new double[modes.size()];

        private int current = -1;

        Chain(RandomGenerator random) {
            this.random = random;
            walker = local.newWalker(random);
            integral = jumps == null ? null : walker.integral();
        }

        @Override
        public void warmUp(OptionalInt iterations) {
            List<double[]> starts = new ArrayList<>();
            for (List<double[]> states : modes) {
                starts.add(states.get(random.nextInt(states.size())));
            }
            if (jumps != null) {
                Collections.swap(starts, jumps.pick(random), starts.size() - 1);
            }
            walker.warmUp(starts.isEmpty() ? List.of(usual.jittered(random)) : starts, iterations.orElse(WARM_UP));
        }

        @Override
        public void next(double[] draw) {
            if (jumps != null && integral != null) {
                jumps.step(walker, integral, random);
                if (jumps.isDoubtful(0)) {
                    int mode = jumps.modeOf(walker.state());
                    entries[mode] += mode == current ? 0 : 1;
                    current = mode;
                }
            }
            walker.sweep(true);
            walker.report(draw);
        }

        @Override
        public Optional<String> fault() {
            ModeJumps between = jumps;
            return between != null
                            && IntStream.range(0, entries.length)
                                    .anyMatch(mode -> between.isDoubtful(mode) && entries[mode] < FEWEST_ENTRIES)
                    ? Optional.of("The posterior has " + modes.size() + " modes that may matter, and the chains cannot"
                            + " cross between them. Fit more factors or dimensions, or drop constraints that conflict"
                            + " with the data.")
                    : Optional.empty();
        }

        @Override
        public void save(DataOutput out) throws IOException {
            walker.save(out);
            StoredArrays.write(out, entries);
            out.writeInt(current);
        }

        @Override
        public void restore(DataInput in) throws IOException {
            walker.restore(in);
            StoredArrays.read(in, entries);
            current = in.readInt();
        }

        @Override
        public Map<String, Double> statistics() {
            return walker.statistics();
        }
    }
}
