package io.mcmc.models.regression.multilevel;

import io.mcmc.api.GroupTerm;
import io.mcmc.math.linalg.Matrices;
import java.util.List;

/** A group term, and where its parameters stand. Its effects are held level by level. */
public final class Term {
    private final GroupTerm source;

    /** Its place among the formula's group terms. */
    final int index;

    final Covariance covariance;
    final int width;
    final int levels;

    /** Its first place among all terms' covariance parameters, and among their effects. */
    final int firstSpread;

    final int firstEffect;

    Term(GroupTerm source, int index, Covariance covariance, List<Term> earlier) {
        this.source = source;
        this.index = index;
        this.covariance = covariance;
        width = source.columns().size();
        levels = source.fittedLevels();
        firstSpread = earlier.stream().mapToInt(term -> term.covariance.size()).sum();
        firstEffect =
                earlier.stream().mapToInt(term -> term.width * term.levels).sum();
    }

    public GroupTerm source() {
        return source;
    }

    /** The columns on which the samplers work. */
    List<double[]> workingColumns() {
        return covariance.centring().apply(source.columns());
    }

    /** Replaces the working columns' effects by those as written, where all terms' effects start at a place. */
    void toWritten(double[] values, int at) {
        transform(covariance.centring().toWritten(), values, at);
    }

    /** The inverse of {@link #toWritten}. */
    void toWorking(double[] values, int at) {
        transform(covariance.centring().toCentred(), values, at);
    }

    private void transform(double[][] matrix, double[] values, int at) {
        double[] own = new double[width];
        for (int level = 0; level < levels && width > 1; level++) {
            System.arraycopy(values, at + effect(level), own, 0, width);
            for (int i = 0; i < width; i++) {
                values[at + effect(level) + i] = Matrices.dot(matrix[i], own);
            }
        }
    }

    /** The place of a level's first effect. */
    int effect(int level) {
        return firstEffect + level * width;
    }
}
