package io.mcmc.models.latent.sampler;

import io.mcmc.models.latent.trait.Cells;
import io.mcmc.models.latent.trait.Coefficients;
import io.mcmc.models.latent.trait.Evaluator;
import io.mcmc.models.latent.trait.LatticeIntegral;
import io.mcmc.models.latent.trait.Output;
import io.mcmc.models.latent.trait.Reporter;
import io.mcmc.models.latent.trait.ScoreIntegral;
import io.mcmc.models.latent.trait.SignMatrix;
import io.mcmc.models.latent.trait.Symmetry;
import io.mcmc.models.latent.trait.Traits;
import io.mcmc.sampling.geometry.StoredArrays;
import io.mcmc.sampling.move.Hmc;
import io.mcmc.sampling.move.Walls;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The sampler of the models that keep their scores: a Gibbs sweep if any column is continuous, a Hamiltonian trajectory
 * if any is ordered, and then the moves of the frame.
 */
final class TraitSampler implements LocalSampler {
    private final Traits traits;
    private final List<Output> outputs;
    private final Symmetry aligned;
    private final Cells cells;
    private final Optional<SignMatrix> signs;
    private final BlocMirrors mirrors;
    private final Map<List<BitSet>, Cells> disturbed = new ConcurrentHashMap<>();
    private final ItemLeaps leaps;
    private final boolean gibbs;
    private final boolean trajectories;

    TraitSampler(Traits traits, List<Output> outputs, Symmetry aligned) {
        this.traits = traits;
        this.outputs = outputs;
        this.aligned = aligned;
        cells = traits.cells();
        signs = SignMatrix.of(traits);
        mirrors = new BlocMirrors(traits);
        leaps = new ItemLeaps(traits);
        gibbs = traits.continuousColumns() > 0;
        trajectories = traits.continuousColumns() < traits.layout().columns();
    }

    @Override
    public String name() {
        return !trajectories ? "gibbs" : gibbs ? "gibbs+hmc" : "hmc";
    }

    @Override
    public double efficiency() {
        return 0.45;
    }

    @Override
    public Walker newWalker(RandomGenerator random) {
        return new Chain(random);
    }

    /** The sets of places that a symmetry mixes with each other. */
    private List<int[]> mixedBy(Symmetry symmetry) {
        List<int[]> sets = new ArrayList<>();
        for (int[] group : symmetry.groups()) {
            if (group.length > 1) {
                int[][] lanes =
                        Arrays.stream(group).mapToObj(traits.layout()::lane).toArray(int[][]::new);
                for (int row = 0; row < lanes[0].length; row++) {
                    int[] places = new int[group.length];
                    for (int k = 0; k < places.length; k++) {
                        places[k] = lanes[k][row];
                    }
                    sets.add(places);
                }
            }
        }
        return sets;
    }

    private final class Chain implements Walker {
        private final RandomGenerator random;
        private final double[] state = new double[traits.size()];
        private final Evaluator evaluator = new Evaluator(traits, cells, signs);
        private final Reporter reporter = new Reporter(traits, outputs);
        private final @Nullable Augmentation augmentation = gibbs ? new Augmentation(traits, cells) : null;
        private final FrameMoves frame = new FrameMoves(traits.prior(), aligned, state.length, this::plan);
        private Hmc hamiltonian;
        private double logLikelihood;

        Chain(RandomGenerator random) {
            this.random = random;
            hamiltonian = hamiltonian(new double[state.length], Symmetry.NONE);
        }

        private Hmc hamiltonian(double[] roughSds, Symmetry symmetry) {
            Coefficients prior = traits.prior();
            Walls walls = new Walls(prior.walls(), prior.sign(), prior.bound());
            int firstLoading = traits.layout().loading(0, 0);
            return new Hmc(evaluator, new Hmc.Geometry(roughSds, mixedBy(symmetry), firstLoading, walls), random);
        }

        private Optional<FrameMoves.Step> plan(FrameMove move) {
            BitSet subjects = move.disturbedSubjects();
            BitSet columns = move.disturbedColumns();
            if (subjects.isEmpty() && columns.isEmpty()) {
                return Optional.of(new FrameMoves.Step(move, null, 0));
            }
            Cells some = disturbed.computeIfAbsent(List.of(subjects, columns), key -> traits.cells(subjects, columns));
            // Only a mirror can join two modes, so it is worth any cost.
            return 2 * some.size() > cells.size() && !move.leaps()
                    ? Optional.empty()
                    : Optional.of(new FrameMoves.Step(
                            move, point -> evaluator.logLikelihood(some, point), some.size() / 4.0));
        }

        @Override
        public void warmUp(List<double[]> starts, int iterations) {
            for (int s = 0; s < starts.size(); s++) {
                Hmc earlier = hamiltonian;
                moveTo(starts.get(s));
                hamiltonian = hamiltonian(Start.roughSds(traits, state), Symmetry.of(traits.prior()));
                hamiltonian.beginWarmUp(trajectories ? iterations : 0);
                for (int i = 0; i < iterations; i++) {
                    sweep(!hamiltonian.isMeasuring());
                }
                if (s > 0) {
                    hamiltonian.suitAlso(earlier);
                }
            }
        }

        @Override
        public double[] state() {
            return state.clone();
        }

        @Override
        public void moveTo(double[] other) {
            System.arraycopy(other, 0, state, 0, state.length);
            logLikelihood = evaluator.logLikelihood(state);
        }

        @Override
        public ScoreIntegral integral() {
            return new LatticeIntegral(traits);
        }

        @Override
        public void sweep(boolean leaping) {
            if (augmentation != null) {
                augmentation.sweep(state, random);
            }
            if (trajectories) {
                logLikelihood = hamiltonian.step(state, gibbs ? evaluator.logLikelihood(state) : logLikelihood);
            }
            logLikelihood += leaps.sweep(state, evaluator, random);
            logLikelihood += frame.sweep(state, leaping, random);
            logLikelihood += leaping ? mirrors.sweep(state, evaluator, random) : 0;
        }

        @Override
        public void report(double[] draw) {
            reporter.write(state, draw);
        }

        @Override
        public void save(DataOutput out) throws IOException {
            StoredArrays.write(out, state);
            out.writeDouble(logLikelihood);
            hamiltonian.save(out);
        }

        @Override
        public void restore(DataInput in) throws IOException {
            StoredArrays.read(in, state);
            logLikelihood = in.readDouble();
            hamiltonian.restore(in);
        }

        @Override
        public Map<String, Double> statistics() {
            return trajectories ? hamiltonian.statistics() : Map.of();
        }
    }
}
