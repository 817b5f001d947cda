package io.mcmc.models.regression.multilevel;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;

/**
 * Maps standard coordinates u to one term's effects b, through their normal conditional under the working data. With H
 * and r a level's cross-products and residual sums, and L L' = I + Λ'HΛ, it is b = Λ v for v = L'⁻¹(L⁻¹Λ'r + u). So each
 * level is centred as far as its data warrant, at every value of Λ. Any working data give an exact posterior; good ones
 * make u a standard normal. For one thread.
 */
final class Standardiser {
    private final Term term;
    private final CrossProducts products;
    private final Kernels kernels = Kernels.scalar();
    private final Levels factors;
    final double[][] lambda;
    private double[][] lambdaTransposed;

    // Each element is an array over the levels.
    private final double[][][] information;
    private final double[][][] informationLambda;
    private final double[][][] factorSlopes;
    private final double[][] residuals;
    private final double[][] centre;
    private final double[][] shifted;
    private final double[][] unit;
    private final double[][] effects;
    private final double[][] slopes;
    private final double[][] pull;

    Standardiser(Term term, CrossProducts products) {
        this.term = term;
        this.products = products;
        int width = term.width;
        factors = new Levels(width, term.levels);
        lambda = new double[width][width];
        lambdaTransposed = lambda;
        information = new double[width][width][term.levels];
        informationLambda = new double[width][width][term.levels];
        factorSlopes = new double[width][width][term.levels];
        residuals = vector();
        centre = vector();
        shifted = vector();
        unit = vector();
        effects = vector();
        slopes = vector();
        pull = vector();
        for (int i = 0; i < width; i++) {
            for (int j = 0; j < width; j++) {
                for (int level = 0; level < term.levels; level++) {
                    information[i][j][level] = products.values()[term.effect(level) + Math.min(i, j)][Math.abs(i - j)];
                }
            }
        }
    }

    private double[][] vector() {
        return new double[term.width][term.levels];
    }

    /** Works out each level's conditional, given {@link #lambda} and the unknowns after this term's. */
    private void condition(double[] unknowns) {
        lambdaTransposed = Matrices.transpose(lambda);
        for (int i = 0; i < term.width; i++) {
            Levels.times(lambdaTransposed, information[i], informationLambda[i]);
            for (int level = 0; level < term.levels; level++) {
                residuals[i][level] = -products.dot(term.effect(level) + i, term.width - i, unknowns);
            }
        }
        for (int i = 0; i < term.width; i++) {
            for (int j = 0; j <= i; j++) {
                Arrays.fill(factors.triangle[i][j], i == j ? 1 : 0);
                for (int m = i; m < term.width; m++) {
                    Kernels.axpy(lambda[m][i], informationLambda[m][j], factors.triangle[i][j], 0, term.levels);
                }
            }
        }
        factors.factor();
        Levels.times(lambdaTransposed, residuals, centre);
        factors.solve(centre);
    }

    /** Writes the effects for the u that start at a place, and returns their log prior with the log Jacobian. */
    double toEffects(double[] point, int at, double[] unknowns) {
        condition(unknowns);
        for (int i = 0; i < term.width; i++) {
            System.arraycopy(point, at + i * term.levels, shifted[i], 0, term.levels);
            Kernels.axpy(1, centre[i], shifted[i], 0, term.levels);
        }
        Levels.copy(shifted, unit);
        factors.solveTranspose(unit);
        Levels.times(lambda, unit, effects);
        double sum = -StandardNormal.LOG_NORMALISER * term.width * term.levels;
        for (int i = 0; i < term.width; i++) {
            sum += kernels.sumLog(factors.triangle[i][i], term.levels) - Matrices.dot(unit[i], unit[i]) / 2;
            for (int level = 0; level < term.levels; level++) {
                unknowns[term.effect(level) + i] = effects[i][level];
            }
        }
        return sum;
    }

    /** The inverse of {@link #toEffects}. */
    void toPoint(double[] unknowns, double[] point, int at) {
        condition(unknowns);
        read(unknowns, unit);
        new LowerTriangle(lambda).solveRows(unit, term.levels);
        for (int i = 0; i < term.width; i++) {
            for (int level = 0; level < term.levels; level++) {
                double sum = unit[i][level] / factors.triangle[i][i][level] - centre[i][level];
                for (int j = i + 1; j < term.width; j++) {
                    sum += factors.triangle[j][i][level] * unit[j][level];
                }
                point[at + i * term.levels + level] = sum;
            }
        }
    }

    private void read(double[] unknowns, double[][] out) {
        for (int i = 0; i < term.width; i++) {
            for (int level = 0; level < term.levels; level++) {
                out[i][level] = unknowns[term.effect(level) + i];
            }
        }
    }

    /**
     * Takes the slopes in the unknowns back through the last {@link #toEffects}, its own result included. Writes those in
     * u, adds to those in the later unknowns, and returns those in Λ.
     */
    double[][] pullBack(double[] inUnknowns, double[] gradient, int at) {
        double[][] inLambda = new double[term.width][term.width];
        read(inUnknowns, effects);
        Levels.times(lambdaTransposed, effects, slopes);
        for (int i = 0; i < term.width; i++) {
            Kernels.axpy(-1, unit[i], slopes[i], 0, term.levels);
            kernels.addDots(unit, i + 1, effects[i], inLambda[i], term.levels);
        }
        factors.solve(slopes);
        Levels.copy(slopes, pull);
        factors.solveTranspose(pull);
        Levels.times(lambda, pull, effects);
        pullThroughFactors();
        for (int i = 0; i < term.width; i++) {
            System.arraycopy(slopes[i], 0, gradient, at + i * term.levels, term.levels);
            kernels.addDots(pull, i + 1, residuals[i], inLambda[i], term.levels);
            for (int m = 0; m < term.width; m++) {
                kernels.addDots(factorSlopes[m], i + 1, informationLambda[i][m], inLambda[i], term.levels);
            }
            for (int level = 0; level < term.levels; level++) {
                products.addTo(term.effect(level) + i, term.width - i, -effects[i][level], inUnknowns);
            }
        }
        return inLambda;
    }

    /** Twice the slopes in L L', by the reverse rule for a Cholesky factor: L'⁻¹ N L⁻¹ for a symmetric N. */
    private void pullThroughFactors() {
        for (int i = 0; i < term.width; i++) {
            for (int j = 0; j < term.width; j++) {
                Arrays.fill(factorSlopes[i][j], i == j ? -1 : 0);
                Levels.subtractProduct(shifted[Math.max(i, j)], slopes[Math.min(i, j)], factorSlopes[i][j]);
                Levels.subtractProduct(slopes[Math.max(i, j)], centre[Math.min(i, j)], factorSlopes[i][j]);
            }
            factors.solveTranspose(factorSlopes[i]);
        }
        double[][] column = new double[term.width][];
        for (int j = 0; j < term.width; j++) {
            for (int i = 0; i < term.width; i++) {
                column[i] = factorSlopes[i][j];
            }
            factors.solveTranspose(column);
        }
    }
}
