package io.mcmc.math.regression;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.math.linalg.LowerTriangle;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;

/** Checks and prints the numbers that options give. */
public final class Settings {
    private Settings() {}

    /** An option's one value repeated, or its value for each name. */
    public static double[] each(Options options, Option<double[]> option, List<String> names) {
        double[] values = options.get(option);
        if (values.length == 1) {
            double[] repeated = new double[names.size()];
            Arrays.fill(repeated, values[0]);
            return repeated;
        }
        if (values.length != names.size()) {
            throw new InputException("--" + option.name() + " has " + values.length
                    + " values. Give one, or one for each of these " + names.size() + ": " + list(names) + ".");
        }
        return values;
    }

    /** A symmetric matrix, given whole, by its diagonal, or as a multiple of the identity. */
    public static double[][] matrix(Options options, Option<double[]> option, List<String> names) {
        int size = names.size();
        double[] given = options.get(option);
        boolean whole = given.length == size * size;
        double[] values = whole ? given : each(options, option, names);
        double[][] matrix = new double[size][size];
        for (int i = 0; i < size; i++) {
            matrix[i][i] = values[whole ? i * size + i : i];
            for (int j = 0; j < i && whole; j++) {
                if (Math.abs(values[i * size + j] - values[j * size + i]) > 1e-8 * Math.abs(values[i * size + j])) {
                    throw new InputException("--" + option.name() + " must be symmetric, and is not for " + names.get(j)
                            + " and " + names.get(i) + ". Check the matrix.");
                }
                matrix[i][j] = values[i * size + j];
                matrix[j][i] = matrix[i][j];
            }
        }
        return matrix;
    }

    /** The Cholesky factor of a {@link #matrix}. */
    public static LowerTriangle positiveDefinite(Options options, Option<double[]> option, List<String> names) {
        return LowerTriangle.cholesky(matrix(options, option, names))
                .orElseThrow(() ->
                        new InputException("--" + option.name() + " must be positive definite. Check its values."));
    }

    public static double positive(Options options, Option<Double> option) {
        double value = options.get(option);
        if (value <= 0) {
            throw new InputException("--" + option.name() + " must be above 0, not " + format(value) + ".");
        }
        return value;
    }

    public static double nonNegative(Option<?> option, double value) {
        if (value < 0) {
            throw new InputException("--" + option.name() + " must be at least 0, not " + format(value) + ".");
        }
        return value;
    }

    /** Names for a message, cut short if they are many. */
    public static String list(List<String> names) {
        int shown = Math.min(names.size(), 12);
        return String.join(", ", names.subList(0, shown))
                + (shown < names.size() ? " and " + (names.size() - shown) + " more" : "");
    }

    public static String normal(double mean, double sd) {
        return "normal(" + format(mean) + "," + format(sd) + ")";
    }

    /** A finite number to six digits. */
    public static String format(double value) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(6)).stripTrailingZeros();
        return Math.abs(value) >= 1 && Math.abs(value) < 1e9 ? rounded.toPlainString() : rounded.toString();
    }
}
