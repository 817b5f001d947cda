package io.mcmc.models.regression.svd;

import io.mcmc.api.InputException;
import io.mcmc.api.Workers;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.linalg.Qr;
import io.mcmc.math.linalg.Svd;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/**
 * The thin singular value decomposition X = F D A', without the values that are rounding. Each column of A has its
 * largest entry positive.
 *
 * @param left the columns of F
 * @param right the columns of A
 * @param means what was taken from each column first; empty if they were not centred
 */
record Components(double[] values, double[][] left, double[][] right, double[] means) {
    /** The decomposition's time grows with the cube of this. */
    private static final int LARGEST_RANK = 2000;

    /** The components of the columns less their means, in which the intercept's column has no part. */
    static Components ofCentred(double[][] columns, Workers workers) {
        double[][] centred = new double[columns.length][];
        // Twice, or the rounding of a mean far from 0 would pass for a component.
        Arrays.setAll(centred, j -> lessMean(lessMean(columns[j])));
        Components all = of(centred, workers);
        int rank = Math.min(all.rank(), columns[0].length - 1);
        for (int j = 0; j < columns.length; j++) {
            if (Moments.isConstant(columns[j])) {
                for (double[] vector : all.right) {
                    vector[j] = 0;
                }
            }
        }
        return new Components(
                Arrays.copyOf(all.values, rank),
                Arrays.copyOf(all.left, rank),
                Arrays.copyOf(all.right, rank),
                Arrays.stream(columns).mapToDouble(Moments::mean).toArray());
    }

    private static double[] lessMean(double[] column) {
        double mean = Moments.isConstant(column) ? column[0] : Moments.mean(column);
        return Arrays.stream(column).map(value -> value - mean).toArray();
    }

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
        return new Components(values, wide ? shorter : longer, wide ? longer : shorter, new double[0]);
    }

    boolean isCentred() {
        return means.length > 0;
    }

    int rank() {
        return values.length;
    }
}
