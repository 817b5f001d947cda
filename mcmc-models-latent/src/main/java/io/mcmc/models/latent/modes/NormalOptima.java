package io.mcmc.models.latent.modes;

import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.models.latent.sampler.Components;
import io.mcmc.models.latent.trait.Traits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * The local optima of a normal factor model of the answers' correlations, which show cheaply where the real posterior may
 * have modes. They are climbed to by parameter-expanded EM, from starts in which single columns are the factors.
 */
final class NormalOptima {
    private static final int MOST_STEPS = 300;

    /** In log likelihood. */
    private static final double TOLERANCE = 1e-3;

    /** The multiplications that all starts together may spend on one step. */
    private static final double BUDGET = 1.5e6;

    private static final int FEWEST_STARTS = 12;
    private static final int MOST_STARTS = 300;

    /** The least unique variance of an ordered column, about what the prior of its loading allows. */
    private static final double ORDERED_FLOOR = 0.05;

    /** The default prior's addition to a continuous column's residual sum of squares. */
    private static final double PRIOR_SQUARES = 0.2;

    private final Components components;
    private final int subjects;
    private final int columns;
    private final int factors;
    private final double[] floors;

    /** Empty where going over the cells is cheaper. */
    private final double[][] correlations;

    private final double stepCost;
    private final List<Optimum> found = new ArrayList<>();

    /**
     * One optimum, with a row for each factor.
     *
     * @param weights what gives the scores from the columns
     * @param gain its log likelihood over that of independent columns
     */
    record Optimum(double[][] loadings, double[][] weights, double gain) {}

    NormalOptima(Traits traits, Components components) {
        this.components = components;
        subjects = traits.layout().subjects();
        columns = traits.layout().columns();
        factors = traits.layout().factors();
        floors = traits.answers().columns().stream()
                .mapToDouble(column -> column.isContinuous() ? 0 : ORDERED_FLOOR)
                .toArray();
        double byCells = 2.0 * traits.answers().cells();
        double byMatrix = (double) columns * columns;
        correlations = new double[byMatrix < byCells ? columns : 0][];
        Arrays.setAll(correlations, j -> components.overlaps(components.combine(only(j))));
        stepCost = factors * (Math.min(byCells, byMatrix) + 8.0 * factors * columns);
    }

    private double[] only(int column) {
        double[] weights = new double[columns];
        weights[column] = 1;
        return weights;
    }

    /** The distinct optima in the order found, so the first is the one that the principal components lead to. */
    List<Optimum> search(double[][] principal, RandomGenerator random) {
        climb(Arrays.stream(principal).map(components::overlaps).toArray(double[][]::new));
        int budget = (int) Math.max(FEWEST_STARTS, Math.min(MOST_STARTS, BUDGET / stepCost));
        int[] order = seeds(random);
        for (int start = 0; start < Math.min(budget, columns * factors) && !found.isEmpty(); start++) {
            // One factor of the best optimum gives way to a column.
            int[] chosen = Gauge.pivots(best().loadings);
            int column = order[start % columns];
            if (Arrays.stream(chosen).noneMatch(pivot -> pivot == column)) {
                chosen[(start % columns + start / columns) % factors] = column;
            }
            climbFrom(chosen);
        }
        for (int start = 0; factors > 1 && start < Math.min(budget / 3, columns); start++) {
            climbFrom(random.ints(0, columns).distinct().limit(factors).toArray());
        }
        return found;
    }

    /** The columns, with those first that have a near twin, since such a pair can hold a factor by itself. */
    private int[] seeds(RandomGenerator random) {
        double[] keys = new double[columns];
        for (int j = 0; j < columns; j++) {
            for (int other = 0; other < correlations.length; other++) {
                keys[j] = Math.max(keys[j], other == j ? 0 : Math.abs(correlations[j][other]));
            }
            keys[j] = keys[j] > 0.9 ? keys[j] : random.nextDouble(0.9);
        }
        return IntStream.range(0, columns)
                .boxed()
                .sorted(Comparator.comparingDouble(j -> -keys[j]))
                .mapToInt(j -> j)
                .toArray();
    }

    private Optimum best() {
        return found.stream().max(Comparator.comparingDouble(Optimum::gain)).orElseThrow();
    }

    private void climbFrom(int[] chosen) {
        climb(Arrays.stream(chosen).mapToObj(this::only).toArray(double[][]::new));
    }

    private void climb(double[][] firstWeights) {
        double[][] weights = firstWeights;
        double[][] covariance = new double[factors][factors];
        for (int k = 0; k < factors; k++) {
            covariance[k][k] = 0.05 * Matrices.dot(weights[k], weights[k]);
        }
        double[][] products = correlate(weights);
        double gain = Double.NEGATIVE_INFINITY;
        for (int step = 1; ; step++) {
            Optional<LowerTriangle> spread = LowerTriangle.cholesky(plus(covariance, cross(weights, products)));
            if (spread.isEmpty()) {
                return;
            }
            double[][] loadings = products;
            spread.get().solveRows(loadings, columns);
            double sum = 0;
            double[][] scaled = new double[factors][columns];
            for (int j = 0; j < columns; j++) {
                double unique = 1 + PRIOR_SQUARES / subjects;
                for (double[] loading : loadings) {
                    unique -= loading[j] * loading[j];
                }
                unique = Math.max(unique, floors[j]);
                sum += Math.log(unique) + (1 + PRIOR_SQUARES / subjects) / unique - 1;
                for (int k = 0; k < factors; k++) {
                    scaled[k][j] = loadings[k][j] / unique;
                }
            }
            Optional<LowerTriangle> precision = LowerTriangle.cholesky(Matrices.shifted(1, cross(scaled, loadings), 1));
            if (precision.isEmpty() || found.stream().anyMatch(other -> areNear(other.loadings, loadings))) {
                return;
            }
            covariance = precision.get().inverseOfSquare();
            weights = Matrices.times(covariance, scaled);
            products = correlate(weights);
            for (int k = 0; k < factors; k++) {
                sum -= Matrices.dot(scaled[k], products[k]);
            }
            double next = -subjects * (sum / 2 + precision.get().logDeterminant());
            if (Math.abs(next - gain) < TOLERANCE || step == MOST_STEPS) {
                found.add(new Optimum(loadings, weights, next));
                return;
            }
            gain = next;
        }
    }

    /** Multiplies each row by the correlation matrix. */
    private double[][] correlate(double[][] rows) {
        double[][] products = new double[rows.length][];
        for (int k = 0; k < rows.length; k++) {
            products[k] = correlations.length > 0
                    ? Matrices.times(correlations, rows[k])
                    : components.overlaps(components.combine(rows[k]));
        }
        return products;
    }

    /** Whether the covariances ΛΛ' differ by less than one column's worth, or by 3% where there are many. */
    private static boolean areNear(double[][] one, double[][] other) {
        double size = squares(cross(one, one));
        return size + squares(cross(other, other)) - 2 * squares(cross(one, other)) < 0.04 + 1e-3 * size;
    }

    private static double[][] cross(double[][] one, double[][] other) {
        double[][] products = new double[one.length][];
        for (int k = 0; k < one.length; k++) {
            products[k] = Matrices.times(other, one[k]);
        }
        return products;
    }

    private static double[][] plus(double[][] one, double[][] other) {
        for (int k = 0; k < one.length; k++) {
            other[k] = Matrices.plus(other[k], 1, one[k]);
        }
        return other;
    }

    private static double squares(double[][] matrix) {
        double sum = 0;
        for (double[] row : matrix) {
            sum += Matrices.dot(row, row);
        }
        return sum;
    }
}
