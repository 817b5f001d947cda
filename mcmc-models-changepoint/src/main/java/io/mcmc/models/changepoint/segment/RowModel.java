package io.mcmc.models.changepoint.segment;

import io.mcmc.math.likelihood.Block;
import io.mcmc.math.likelihood.RowLikelihood;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * The log likelihood of any run of rows, at a point that holds the coefficients and then the logs of any further
 * parameters. Its expansion is an array of the value, the gradient, and minus the second derivatives as a lower
 * triangle packed row by row. Safe for several threads.
 */
abstract class RowModel<L extends RowLikelihood> {
    private static final double[][] NO_COLUMNS = {};
    private static final double[] UNWEIGHTED = {};

    private final int width;
    private final int dimension;
    private final List<Group> groups;
    private final ThreadLocal<Scratch<L>> scratch;

    /** Rows that can be evaluated together, in time order. */
    record Group(int[] rows, double[][] columns, double[] offset, double[] response) {
        static Group of(int[] rows, double[][] columns, double[] offset, double[] response) {
            double[][] some = new double[columns.length][];
            Arrays.setAll(some, j -> Block.pick(columns[j], rows));
            return new Group(rows, some, Block.pick(offset, rows), Block.pick(response, rows));
        }

        /** How many of its rows precede a position. */
        int before(int position) {
            int found = Arrays.binarySearch(rows, position);
            return found >= 0 ? found : -found - 1;
        }
    }

    /** One thread's likelihood and working arrays. */
    record Scratch<L>(L likelihood, double[] eta, double[] slopes, double[] bends, double[] spare) {}

    RowModel(List<Group> groups, int further, Supplier<L> likelihood) {
        this.groups = groups;
        width = groups.get(0).columns.length;
        dimension = width + further;
        scratch = ThreadLocal.withInitial(() -> new Scratch<>(
                likelihood.get(),
                new double[Block.SIZE],
                new double[Block.SIZE],
                new double[Block.SIZE],
                new double[Block.SIZE]));
    }

    /**
     * Adds the expansion of a block of a group's rows, whose linear predictors are in the scratch.
     *
     * @param natural the point with its further parameters exponentiated
     */
    abstract void expand(Group group, int start, Block block, double[] natural, Scratch<L> own, double[] sums);

    final int width() {
        return width;
    }

    final int dimension() {
        return dimension;
    }

    final int expansionSize() {
        return (dimension + 1) * (dimension + 2) / 2;
    }

    final double logLikelihood(int from, int to, double[] point) {
        double[] value = new double[1];
        visit(from, to, point, value);
        return value[0];
    }

    final double[] expansion(int from, int to, double[] point) {
        double[] sums = new double[expansionSize()];
        visit(from, to, point, sums);
        return sums;
    }

    private void visit(int from, int to, double[] point, double[] sums) {
        Scratch<L> own = scratch.get();
        double[] natural = point.clone();
        for (int j = width; j < dimension; j++) {
            natural[j] = Math.exp(point[j]);
        }
        for (Group group : groups) {
            int end = group.before(to);
            for (int start = group.before(from); start < end; start += Block.SIZE) {
                int count = Math.min(Block.SIZE, end - start);
                combine(group, start, count, point, own);
                // The linear predictors are made already, so the block's offset only gives its size.
                double[] response = Arrays.copyOfRange(group.response, start, start + count);
                Block block = new Block(NO_COLUMNS, response, response, UNWEIGHTED);
                if (sums.length == 1) {
                    sums[0] += own.likelihood.total(block, own.eta, natural);
                } else {
                    expand(group, start, block, natural, own, sums);
                }
            }
        }
    }

    /** Copying a column first lets the JIT compiler vectorise the loop over it. */
    private void combine(Group group, int start, int count, double[] point, Scratch<L> own) {
        System.arraycopy(group.offset, start, own.eta, 0, count);
        for (int j = 0; j < width; j++) {
            System.arraycopy(group.columns[j], start, own.spare, 0, count);
            Kernels.axpy(point[j], own.spare, own.eta, 0, count);
        }
    }

    /** Adds the coefficients' derivatives, given those in each row's linear predictor in the scratch. */
    final void addCoefficients(Group group, int start, int count, Scratch<L> own, double[] sums) {
        int at = 1 + dimension;
        for (int j = 0; j < width; j++) {
            double[] column = group.columns[j];
            sums[1 + j] += Moments.dot(column, start, own.slopes, 0, count);
            for (int i = 0; i < count; i++) {
                own.spare[i] = column[start + i] * own.bends[i];
            }
            for (int l = 0; l <= j; l++) {
                sums[at++] -= Moments.dot(group.columns[l], start, own.spare, 0, count);
            }
        }
    }
}
