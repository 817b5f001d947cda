package io.mcmc.models.regression.multilevel;

import io.mcmc.api.Workers;
import io.mcmc.math.likelihood.Block;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.regression.Predictors;
import io.mcmc.math.simd.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The rows of a grouped regression, ready for sums. They are linear in one vector of unknowns: every effect, then the
 * whitened coefficients, then -1 for the response.
 *
 * @param levels by term and row
 * @param groupColumns by term, column and row
 */
record Rows(Grouped model, double[][] whitened, double[] offset, int[][] levels, double[][][] groupColumns) {
    /** The predictors with further columns: for each term its levels' codes, and then its working columns. */
    static Predictors widened(Grouped model) {
        Predictors x = model.x();
        List<double[]> columns = new ArrayList<>(List.of(x.columns()));
        for (Term term : model.terms()) {
            int[] codes = term.source().levels().codes();
            double[] levels = new double[x.rows()];
            Arrays.setAll(levels, i -> codes[x.designRows()[i]]);
            columns.add(levels);
            term.workingColumns().forEach(column -> columns.add(Block.pick(column, x.designRows())));
        }
        return new Predictors(x.design(), columns.toArray(double[][]::new), x.offset(), x.designRows());
    }

    /** Takes columns as {@link #widened} lays them out. */
    static Rows of(Grouped model, double[][] columns, double[] offset) {
        double[][] whitened = new double[model.coefficients()][];
        Arrays.setAll(whitened, j -> columns[j].clone());
        double[] shifted = offset.clone();
        model.pooled().frame().whiten(List.of(new Block(whitened, shifted, shifted, new double[0])), Workers.SERIAL);
        int[][] levels = new int[model.terms().size()][offset.length];
        double[][][] groupColumns = new double[levels.length][][];
        int at = whitened.length;
        for (int t = 0; t < levels.length; t++) {
            double[] codes = columns[at++];
            Arrays.setAll(levels[t], i -> (int) codes[i]);
            groupColumns[t] = Arrays.copyOfRange(columns, at, at + model.terms().get(t).width);
            at += groupColumns[t].length;
        }
        return new Rows(model, whitened, shifted, levels, groupColumns);
    }

    int count() {
        return offset.length;
    }

    /** Adds a term's part of the linear predictors of n rows to the start of {@code eta}. */
    void gather(int t, double[] unknowns, int from, int n, double[] eta) {
        Term term = model.terms().get(t);
        int[] codes = levels[t];
        for (int j = 0; j < term.width; j++) {
            double[] column = groupColumns[t][j];
            int first = term.firstEffect + j;
            for (int i = 0; i < n; i++) {
                eta[i] += unknowns[first + term.width * codes[from + i]] * column[from + i];
            }
        }
    }

    /** The transpose of {@link #gather}. */
    void scatter(int t, double[] slopes, int from, int n, double[] gradient) {
        Term term = model.terms().get(t);
        int[] codes = levels[t];
        for (int j = 0; j < term.width; j++) {
            double[] column = groupColumns[t][j];
            int first = term.firstEffect + j;
            for (int i = 0; i < n; i++) {
                gradient[first + term.width * codes[from + i]] += slopes[i] * column[from + i];
            }
        }
    }

    /** The linear predictors, less the offset. */
    double[] times(double[] unknowns) {
        double[] eta = new double[count()];
        for (int j = 0; j < whitened.length; j++) {
            Kernels.axpy(unknowns[model.effects() + j], whitened[j], eta, 0, eta.length);
        }
        for (int t = 0; t < levels.length; t++) {
            gather(t, unknowns, 0, eta.length, eta);
        }
        return eta;
    }

    /** The transpose of {@link #times}. */
    void addTransposeTimes(double[] slopes, double[] gradient) {
        for (int j = 0; j < whitened.length; j++) {
            gradient[model.effects() + j] += Matrices.dot(whitened[j], slopes);
        }
        for (int t = 0; t < levels.length; t++) {
            scatter(t, slopes, 0, slopes.length, gradient);
        }
    }

    /** Writes a multiple of one row among the unknowns, and returns the place of its first entry. */
    int write(int row, double multiple, double[] entries) {
        for (int t = 0; t < levels.length; t++) {
            int first = model.terms().get(t).effect(levels[t][row]);
            for (int j = 0; j < groupColumns[t].length; j++) {
                entries[first + j] = multiple * groupColumns[t][j][row];
            }
        }
        for (int j = 0; j < whitened.length; j++) {
            entries[model.effects() + j] = multiple * whitened[j][row];
        }
        return model.terms().get(0).effect(levels[0][row]);
    }

    /** Whether each level of one term lies within a single level of another. */
    boolean isNested(int inner, int outer) {
        int[] parents = new int[model.terms().get(inner).levels];
        for (int i = 0; i < count(); i++) {
            parents[levels[inner][i]] = levels[outer][i];
        }
        for (int i = 0; i < count(); i++) {
            if (parents[levels[inner][i]] != levels[outer][i]) {
                return false;
            }
        }
        return true;
    }
}
