package io.mcmc.models.changepoint.segment;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.likelihood.Block;
import io.mcmc.math.likelihood.OrderedProbit;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.simd.Kernels;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows of ordered categories, counted from 0, with the log gaps between cutpoints as further parameters. The second
 * derivatives are Gauss-Newton's, which pass over the curvature of the logarithm and so stay negative definite.
 */
final class OrderedRows extends RowModel<OrderedProbit> {
    private final int categories;

    OrderedRows(double[][] columns, double[] offset, double[] codes, int categories, Kernels kernels) {
        super(
                byCategory(columns, offset, codes, categories),
                categories - 2,
                () -> new OrderedProbit(categories, kernels));
        this.categories = categories;
    }

    private static List<Group> byCategory(double[][] columns, double[] offset, double[] codes, int categories) {
        return IntStream.range(0, categories)
                .mapToObj(category -> IntStream.range(0, codes.length)
                        .filter(i -> codes[i] == category)
                        .toArray())
                .map(rows -> Group.of(rows, columns, offset, codes))
                .toList();
    }

    @Override
    void expand(Group group, int start, Block block, double[] natural, Scratch<OrderedProbit> own, double[] sums) {
        int category = (int) block.response()[0];
        int ownGap = width() + category - 1;
        boolean bounded = category > 0 && category < categories - 1;
        double floor = 0;
        for (int j = width(); j < ownGap; j++) {
            floor += natural[j];
        }
        double[] mixed = own.spare();
        double gapSlope = 0;
        double gapBend = 0;
        for (int i = 0; i < block.size(); i++) {
            double lower = category == 0 ? Double.NEGATIVE_INFINITY : floor - own.eta()[i];
            double upper = category == 0 ? -own.eta()[i] : bounded ? lower + natural[ownGap] : Double.POSITIVE_INFINITY;
            double log = OrderedProbit.logProbability(lower, upper);
            double atLower = Math.exp(StandardNormal.logDensity(lower) - log);
            double atUpper = Math.exp(StandardNormal.logDensity(upper) - log);
            double slope = atLower - atUpper;
            sums[0] += log;
            own.slopes()[i] = slope;
            own.bends()[i] = (atLower > 0 ? lower * atLower : 0) - (atUpper > 0 ? upper * atUpper : 0) - slope * slope;
            if (bounded) {
                gapSlope += atUpper;
                gapBend += atUpper * (upper + atUpper);
                mixed[i] = atUpper * (slope - upper);
            }
        }
        if (bounded) {
            double gap = natural[ownGap];
            sums[1 + ownGap] += gap * gapSlope;
            sums[rowStart(ownGap) + ownGap] += gap * gap * gapBend;
            addMixed(group, start, block.size(), mixed, gap, ownGap, natural, sums);
        }
        // A gap below the category moves both its cutpoints, as a fall in the linear predictor would.
        for (int j = width(); j < ownGap; j++) {
            sums[1 + j] -= natural[j] * Kernels.scalar().sum(own.slopes(), block.size());
            sums[rowStart(j) + j] -= natural[j] * natural[j] * Kernels.scalar().sum(own.bends(), block.size());
            addMixed(group, start, block.size(), own.bends(), natural[j], j, natural, sums);
        }
        addCoefficients(group, start, block.size(), own, sums);
    }

    private int rowStart(int parameter) {
        return 1 + dimension() + parameter * (parameter + 1) / 2;
    }

    /** Adds a gap's terms with the coefficients and the gaps below, given those with each linear predictor. */
    private void addMixed(
            Group group, int start, int count, double[] terms, double gap, int index, double[] natural, double[] sums) {
        for (int j = 0; j < width(); j++) {
            sums[rowStart(index) + j] += gap * Moments.dot(group.columns()[j], start, terms, 0, count);
        }
        double total = gap * Kernels.scalar().sum(terms, count);
        for (int j = width(); j < index; j++) {
            sums[rowStart(index) + j] -= natural[j] * total;
        }
    }
}
