package io.mcmc.models.regression.svd;

import io.mcmc.api.InputException;
import io.mcmc.api.Workers;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.linalg.Qr;
import io.mcmc.math.linalg.Svd;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/**
 * The thin singular value decomposition X = F D A', without the values that are rounding. Each column of A has its
 * largest entry positive.
 *
 * @param left the columns of F
 * @param right the columns of A
 */
record Components(double[] values, double[][] left, double[][] right) {
    /** The decomposition's time grows with the cube of this. */
    private static final int LARGEST_RANK = 2000;

    static Components of(double[][] columns, Workers workers) {
        int rows = columns[0].length;
        if (Math.min(rows, columns.length) > LARGEST_RANK) {
            throw new InputException("svd-regression takes at most " + LARGEST_RANK
                    + " rows or at most that many columns. Use fewer of one, or use linear.");
        }
        boolean wide = columns.length > rows;
        double[][] tall = wide ? Matrices.transpose(columns) : columns;
        double[][] factor = Qr.factor(tall, Kernels.scalar(), workers).rows();
        double unit = Matrices.unitScale(
                Arrays.stream(factor).mapToDouble(Matrices::norm).toArray());
        Svd svd = Svd.ofColumns(Matrices.shifted(unit, factor, 0));
        double negligible = Math.max(rows, columns.length) * Math.ulp(1.0) * svd.values()[0];
        double[] values = Arrays.stream(svd.values())
                .filter(value -> value > negligible)
                .map(value -> value / unit)
                .toArray();
        double[][] shorter = Arrays.copyOf(svd.right(), values.length);
        double[][] longer = Matrices.times(shorter, tall);
        for (int i = 0; i < values.length; i++) {
            DoubleSummaryStatistics range =
                    Arrays.stream(wide ? longer[i] : shorter[i]).summaryStatistics();
            double sign = range.getMax() >= -range.getMin() ? 1 : -1;
            shorter[i] = Matrices.scaled(sign, shorter[i]);
            longer[i] = Matrices.scaled(sign / values[i], longer[i]);
        }
        return wide ? new Components(values, shorter, longer) : new Components(values, longer, shorter);
    }

    int rank() {
        return values.length;
    }
}
