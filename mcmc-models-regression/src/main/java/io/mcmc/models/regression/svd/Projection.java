package io.mcmc.models.regression.svd;

import io.mcmc.math.likelihood.Block;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A response in the components' terms, with its missing values at a placeholder. Filling them in changes z = F'y and the
 * sum of squares outside the components by amounts that need only the missing rows. If the components are
 * centred, so is the response, and its level is left out of that sum.
 *
 * @param missingLeft F's missing rows
 * @param missingResiduals the missing rows of y - F z
 */
record Projection(
        Components components,
        int rows,
        int[] missing,
        double placeholder,
        double[] z,
        double outside,
        double[][] missingLeft,
        double[] missingResiduals) {
    static Projection of(Components components, double[] response) {
        int[] missing = IntStream.range(0, response.length)
                .filter(i -> Double.isNaN(response[i]))
                .toArray();
        double placeholder =
                Arrays.stream(response).filter(Double::isFinite).average().orElseThrow();
        double level = components.isCentred() ? placeholder : 0;
        double[] residuals = Arrays.stream(response)
                .map(value -> (Double.isNaN(value) ? placeholder : value) - level)
                .toArray();
        double[] z = Matrices.times(components.left(), residuals);
        Kernels.scalar().combine(residuals, components.left(), Matrices.scaled(-1, z), residuals, residuals.length);
        double[][] missingLeft = new double[missing.length][components.rank()];
        for (int m = 0; m < missing.length; m++) {
            int row = missing[m];
            Arrays.setAll(missingLeft[m], i -> components.left()[i][row]);
        }
        return new Projection(
                components,
                response.length,
                missing,
                placeholder,
                z,
                Matrices.dot(residuals, residuals),
                missingLeft,
                Block.pick(residuals, missing));
    }

    /** Writes z with the missing values so far from the placeholder, and returns the sum of squares outside. */
    double fill(double[] shifts, double[] filled) {
        double[] change = new double[z.length];
        Kernels.scalar().combine(change, missingLeft, shifts, change, change.length);
        Arrays.setAll(filled, i -> z[i] + change[i]);
        double squares = outside
                + 2 * Matrices.dot(shifts, missingResiduals)
                + Matrices.dot(shifts, shifts)
                - Matrices.dot(change, change)
                - rows * Math.pow(levelShift(shifts), 2);
        return freedom() == z.length ? 0 : Math.max(0, squares);
    }

    /** The rows, less one for a flat intercept. */
    int freedom() {
        return rows - (components.isCentred() ? 1 : 0);
    }

    /** How far missing values move the level that a flat intercept takes up; 0 if there is no such intercept. */
    double levelShift(double[] shifts) {
        return components.isCentred() ? Kernels.scalar().sum(shifts, shifts.length) / rows : 0;
    }
}
