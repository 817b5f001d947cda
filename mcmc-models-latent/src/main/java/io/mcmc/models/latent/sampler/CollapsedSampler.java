package io.mcmc.models.latent.sampler;

import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Kernels;
import io.mcmc.models.latent.input.Indicator;
import io.mcmc.models.latent.trait.Coefficients;
import io.mcmc.models.latent.trait.LatticeIntegral;
import io.mcmc.models.latent.trait.Layout;
import io.mcmc.models.latent.trait.Output;
import io.mcmc.models.latent.trait.Reporter;
import io.mcmc.models.latent.trait.ScoreIntegral;
import io.mcmc.models.latent.trait.Symmetry;
import io.mcmc.models.latent.trait.Traits;
import io.mcmc.sampling.geometry.StoredArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * The sampler of factor models with continuous columns alone, which integrates the scores out. Missing cells are filled
 * in afresh at each sweep, and scores are drawn only for that or to be reported.
 */
final class CollapsedSampler implements LocalSampler {
    private final Traits traits;
    private final Layout layout;
    private final List<Output> outputs;
    private final Symmetry aligned;
    private final boolean reportsScores;

    /** Each subject's values, NaN where missing. */
    private final double[][] rows;

    /** The subjects that miss the same columns. */
    private final Map<BitSet, List<Integer>> patterns = new LinkedHashMap<>();

    private final double[][] completeProducts;

    CollapsedSampler(Traits traits, List<Output> outputs, Symmetry aligned) {
        this.traits = traits;
        this.outputs = outputs;
        this.aligned = aligned;
        layout = traits.layout();
        reportsScores = outputs.stream().anyMatch(output -> output.place() < layout.loading(0, 0));
        rows = new double[layout.subjects()][layout.columns()];
        for (double[] row : rows) {
            Arrays.fill(row, Double.NaN);
        }
        for (int j = 0; j < layout.columns(); j++) {
            Indicator column = traits.answers().columns().get(j);
            for (int c = 0; c < column.size(); c++) {
                rows[column.subjects()[c]][j] = column.values()[c];
            }
        }
        completeProducts = new double[layout.columns()][layout.columns()];
        for (int i = 0; i < rows.length; i++) {
            BitSet missing = new BitSet();
            for (int j = 0; j < layout.columns(); j++) {
                missing.set(j, Double.isNaN(rows[i][j]));
            }
            patterns.computeIfAbsent(missing, absent -> new ArrayList<>()).add(i);
            if (missing.isEmpty()) {
                addProducts(rows[i], completeProducts);
            }
        }
    }

    /**
     * Whether this sampler applies, and is likely to beat the one that keeps the scores. Filling cells in mixes slowly
     * where a column lacks many, and the cross-products are the larger array where columns far outnumber subjects.
     */
    static boolean suits(Traits traits) {
        Layout layout = traits.layout();
        Coefficients prior = traits.prior();
        return traits.continuousColumns() == layout.columns()
                && layout.columns() <= Math.max(20, layout.subjects())
                && !prior.constrainsScores()
                && IntStream.range(layout.loading(0, 0), layout.loading(1, 0))
                        .allMatch(place -> prior.fixed()[place] && prior.mean()[place] == 0)
                && traits.answers().columns().stream().allMatch(column -> column.size() >= 0.7 * layout.subjects());
    }

    private static void addProducts(double[] row, double[][] products) {
        for (int j = 0; j < row.length; j++) {
            Kernels.axpy(row[j], row, products[j], 0, row.length);
        }
    }

    @Override
    public String name() {
        return "collapsed-slice";
    }

    @Override
    public double efficiency() {
        return 0.5;
    }

    @Override
    public Walker newWalker(RandomGenerator random) {
        return new Chain(random);
    }

    private final class Chain implements Walker {
        private final RandomGenerator random;
        private final int offset = layout.loading(0, 0);
        private final double[] state = new double[traits.size()];
        private final double[] point = new double[state.length - offset];
        private final double[][] products = new double[layout.columns()][layout.columns()];
        private final Reporter reporter = new Reporter(traits, outputs);
        private final Marginal marginal;
        private final FrameMoves frame;

        Chain(RandomGenerator random) {
            this.random = random;
            Coefficients prior = traits.prior().withoutScores();
            marginal = new Marginal(traits, prior, products);
            frame = new FrameMoves(
                    prior,
                    aligned,
                    point.length,
                    move -> Optional.of(new FrameMoves.Step(move, marginal, layout.subjects() / 2.0)));
        }

        @Override
        public void warmUp(List<double[]> starts, int iterations) {
            moveTo(starts.get(starts.size() - 1));
            for (int i = 0; i < iterations; i++) {
                sweep(true);
            }
        }

        /** Its scores are 0, since the integral over normal ones does not depend on where they are. */
        @Override
        public double[] state() {
            double[] whole = new double[state.length];
            Arrays.fill(whole, 0, layout.subjects(), 1);
            System.arraycopy(point, 0, whole, offset, point.length);
            return whole;
        }

        @Override
        public void moveTo(double[] other) {
            System.arraycopy(other, offset, point, 0, point.length);
        }

        @Override
        public ScoreIntegral integral() {
            if (traits.answers().observedShare() < 1) {
                return new LatticeIntegral(traits);
            }
            Marginal complete = new Marginal(traits, traits.prior().withoutScores(), completeProducts);
            return new ScoreIntegral() {
                @Override
                public double atCurrent(double[] whole) {
                    return complete.logPosterior(Arrays.copyOfRange(whole, offset, whole.length));
                }

                @Override
                public double atCandidate(double[] candidate, RandomGenerator unused) {
                    return atCurrent(candidate);
                }
            };
        }

        @Override
        public void sweep(boolean leaps) {
            for (int j = 0; j < products.length; j++) {
                System.arraycopy(completeProducts[j], 0, products[j], 0, products.length);
            }
            drawSubjects(true);
            marginal.sweep(point, random);
            frame.sweep(point, leaps, random);
        }

        /** Draws scores given the observed cells: all of them, or those needed to fill in the missing cells. */
        private void drawSubjects(boolean filling) {
            System.arraycopy(point, 0, state, offset, point.length);
            for (Map.Entry<BitSet, List<Integer>> pattern : patterns.entrySet()) {
                if (!filling || !pattern.getKey().isEmpty()) {
                    drawPattern(pattern.getKey(), pattern.getValue(), filling);
                }
            }
        }

        private void drawPattern(BitSet missing, List<Integer> subjects, boolean filling) {
            int factors = layout.factors();
            double[][] weights = new double[factors][layout.columns()];
            double[][] precision = Matrices.identity(factors);
            for (int j = missing.nextClearBit(0); j < layout.columns(); j = missing.nextClearBit(j + 1)) {
                double ofColumn = Math.exp(-state[layout.end() + j]);
                for (int k = 0; k < factors; k++) {
                    weights[k][j] = ofColumn * state[layout.loading(k + 1, j)];
                    for (int l = 0; l <= k; l++) {
                        precision[k][l] += weights[k][j] * state[layout.loading(l + 1, j)];
                    }
                }
            }
            LowerTriangle root = LowerTriangle.cholesky(precision).orElseThrow();
            double[] row = new double[layout.columns()];
            double[] scores = new double[factors];
            for (int subject : subjects) {
                System.arraycopy(rows[subject], 0, row, 0, row.length);
                for (int j = missing.nextSetBit(0); j >= 0; j = missing.nextSetBit(j + 1)) {
                    row[j] = 0;
                }
                drawScores(weights, root, row, scores);
                for (int k = 0; k < factors; k++) {
                    state[layout.score(k + 1, subject)] = scores[k];
                }
                if (filling) {
                    fill(missing, scores, row);
                    addProducts(row, products);
                }
            }
        }

        private void drawScores(double[][] weights, LowerTriangle root, double[] row, double[] scores) {
            for (int k = 0; k < scores.length; k++) {
                scores[k] = Matrices.dot(weights[k], row);
            }
            root.solve(scores);
            for (int k = 0; k < scores.length; k++) {
                scores[k] += random.nextGaussian();
            }
            root.solveTranspose(scores);
        }

        private void fill(BitSet missing, double[] scores, double[] row) {
            for (int j = missing.nextSetBit(0); j >= 0; j = missing.nextSetBit(j + 1)) {
                row[j] = Math.exp(state[layout.end() + j] / 2) * random.nextGaussian();
                for (int k = 0; k < scores.length; k++) {
                    row[j] += state[layout.loading(k + 1, j)] * scores[k];
                }
            }
        }

        @Override
        public void report(double[] draw) {
            System.arraycopy(point, 0, state, offset, point.length);
            if (reportsScores) {
                drawSubjects(false);
            }
            reporter.write(state, draw);
        }

        @Override
        public void save(DataOutput out) throws IOException {
            StoredArrays.write(out, point);
        }

        @Override
        public void restore(DataInput in) throws IOException {
            StoredArrays.read(in, point);
        }
    }
}
