package io.mcmc.math.regression;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import java.util.List;

/**
 * MCMCpack's spelling of a normal prior on the coefficients.
 *
 * @param root upper triangular, with {@code R'R} the precision; a row is zero where the prior is flat
 */
record NormalOptions(double[] mean, double[][] root) {
    static final Option<double[]> MEAN = Option.numbers(
                    "b0", "The coefficients' prior mean: one value, or one for each.")
            .withDefault("0");
    static final Option<double[]> PRECISION = Option.numbers(
                    "B0", "The coefficients' prior precision: one value, one for each, or a whole matrix. 0 is flat.")
            .withDefault("0");

    static final Option<double[]> OTHER_MEAN = Option.numbers("mubeta", "Another name for --b0.");
    static final Option<double[]> VARIANCE = Option.numbers("Vbeta", "The inverse of --B0.");

    private static final double ROUNDING = 1e-10;

    static NormalOptions read(Options options, List<String> names) {
        Option<double[]> centre = either(options, MEAN, OTHER_MEAN);
        Option<double[]> spread = either(options, PRECISION, VARIANCE);
        double[] mean = Settings.each(options, centre, names);
        if (Matrices.norm(options.get(spread)) == 0 && Matrices.norm(mean) > 0) {
            throw new InputException(
                    "--" + centre.name() + " has no effect while the precision --B0 is 0. Give --B0 too, or leave --"
                            + centre.name() + " out.");
        }
        double[][] precision = options.isGiven(VARIANCE)
                ? Settings.positiveDefinite(options, VARIANCE, names).inverseOfSquare()
                : Settings.matrix(options, PRECISION, names);
        return new NormalOptions(mean, root(precision, names));
    }

    private static Option<double[]> either(Options options, Option<double[]> usual, Option<double[]> other) {
        if (options.isGiven(usual) && options.isGiven(other)) {
            throw new InputException("--" + usual.name() + " and --" + other.name() + " set the same thing. Keep one.");
        }
        return options.isGiven(other) ? other : usual;
    }

    /** Cholesky's method, passing over the directions that have no precision left. */
    private static double[][] root(double[][] precision, List<String> names) {
        int size = precision.length;
        double[] scales = new double[size];
        for (int j = 0; j < size; j++) {
            scales[j] = Math.sqrt(Settings.nonNegative(PRECISION, precision[j][j]));
        }
        double[][] root = new double[size][];
        for (int j = 0; j < size; j++) {
            double[] row = precision[j].clone();
            for (int i = 0; i < j; i++) {
                if (root[i][j] != 0) {
                    Kernels.axpy(-root[i][j], root[i], row, j, size);
                }
            }
            boolean flat = row[j] <= ROUNDING * precision[j][j];
            for (int l = j; l < size; l++) {
                if (flat && Math.abs(row[l]) > 100 * ROUNDING * scales[j] * scales[l]) {
                    throw new InputException("--B0 must be positive semi-definite, and is not in the row of "
                            + names.get(j) + ". Check the matrix.");
                }
            }
            Arrays.fill(row, 0, j, 0);
            root[j] = flat ? new double[size] : Matrices.scaled(1 / Math.sqrt(row[j]), row);
        }
        return root;
    }

    /** Whether the prior says anything about a coefficient. */
    boolean involves(int index) {
        for (double[] row : root) {
            if (row[index] != 0) {
                return true;
            }
        }
        return false;
    }

    String describe(int index) {
        boolean alone = root[index][index] == Matrices.norm(root[index]);
        for (int i = 0; i < index; i++) {
            alone &= root[i][index] == 0;
        }
        return alone && root[index][index] > 0
                ? Settings.normal(mean[index], 1 / root[index][index])
                : "jointly normal by --b0 and --B0";
    }
}
