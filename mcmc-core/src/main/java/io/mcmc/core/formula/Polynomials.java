package io.mcmc.core.formula;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * R's {@code poly}: polynomials of degree 1 and up that are orthonormal over the fitted rows. They follow the three-term
 * recurrence of Stieltjes, whose coefficients are all that new rows need.
 */
final class Polynomials {
    private Polynomials() {}

    /** The centre and the norm for each degree. The values should be of moderate size, with more distinct than that. */
    static double[] fit(double[] x, int degree) {
        double[] recurrence = new double[2 * degree + 1];
        recurrence[0] = Math.sqrt(x.length);
        double[] lower = new double[x.length];
        double[] current = constant(x.length, recurrence);
        for (int k = 0; k < degree; k++) {
            for (int row = 0; row < x.length; row++) {
                recurrence[2 * k + 1] += x[row] * current[row] * current[row];
            }
            recurrence[2 * k + 2] = 1;
            double[] next = next(x, current, lower, recurrence, k);
            double squares = 0;
            for (double value : next) {
                squares += value * value;
            }
            recurrence[2 * k + 2] = Math.sqrt(squares);
            double[] normalised = next(x, current, lower, recurrence, k);
            lower = current;
            current = normalised;
        }
        return recurrence;
    }

    static List<double[]> evaluate(double[] x, double[] recurrence) {
        List<double[]> basis = new ArrayList<>(List.of(new double[x.length], constant(x.length, recurrence)));
        for (int k = 0; 2 * k + 1 < recurrence.length; k++) {
            basis.add(next(x, basis.get(k + 1), basis.get(k), recurrence, k));
        }
        return basis.subList(2, basis.size());
    }

    private static double[] constant(int rows, double[] recurrence) {
        double[] constant = new double[rows];
        Arrays.fill(constant, 1 / recurrence[0]);
        return constant;
    }

    private static double[] next(double[] x, double[] current, double[] lower, double[] recurrence, int k) {
        double norm = recurrence[2 * k];
        double centre = recurrence[2 * k + 1];
        double nextNorm = recurrence[2 * k + 2];
        double[] next = new double[x.length];
        for (int row = 0; row < x.length; row++) {
            next[row] = ((x[row] - centre) * current[row] - norm * lower[row]) / nextNorm;
        }
        return next;
    }
}
