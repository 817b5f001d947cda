package io.mcmc.models.regression.multilevel;

import io.mcmc.api.Density;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.linalg.SparseCholesky;
import io.mcmc.math.regression.CoefficientPrior;
import io.mcmc.math.simd.Kernels;
import io.mcmc.models.regression.base.Frame;
import io.mcmc.models.regression.base.ScalarPrior;
import io.mcmc.sampling.Bounds;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;

/**
 * The posterior of a linear model's sigma and spreads, with coefficients and effects integrated out by one sparse
 * factorisation of the penalised cross-products (Bates, Mächler, Bolker and Walker 2015).
 */
final class VariancePosterior implements Density {
    final Grouped model;
    private final LinearMultilevel data;
    private final SparseCholesky pattern;
    private final double[] products;

    /** The prior's share of the last columns, laid out as they are. */
    private final double[] priorProducts;

    private final ScalarPrior sigmaPrior;
    private final double centre;
    private final double constant;
    private final ThreadLocal<double[]> work;

    private VariancePosterior(LinearMultilevel data, SparseCholesky pattern) {
        this.data = data;
        this.pattern = pattern;
        model = data.rows().model();
        products = pattern.spread(data.products.pattern(), data.products.values());
        CoefficientPrior prior = model.pooled().prior();
        Frame frame = model.pooled().frame();
        int size = frame.size();
        priorProducts = new double[(size + 1) * (size + 2) / 2];
        for (int r = 0; r < size; r++) {
            double[] row = Arrays.copyOf(frame.whitened(prior.root()[r]), size + 1);
            row[size] = prior.targets()[r] - Matrices.dot(prior.root()[r], frame.origin());
            int at = 0;
            for (int j = 0; j <= size; j++) {
                for (int i = j; i <= size; i++) {
                    priorProducts[at++] += row[i] * row[j];
                }
            }
        }
        sigmaPrior = model.pooled().extras().get(0).prior();
        centre = sigmaPrior.coordinateNear(data.scale);
        constant = prior.logNormaliser()
                - frame.factor().logDeterminant()
                + (size - data.rows().count()) * StandardNormal.LOG_NORMALISER;
        int length = products.length;
        work = ThreadLocal.withInitial(() -> new double[length]);
    }

    /** Empty if crossed terms fill the factor in so far that gradients on all parameters are the cheaper way. */
    static Optional<VariancePosterior> of(LinearMultilevel data) {
        double entries = Arrays.stream(data.products.pattern())
                .mapToDouble(column -> column.length)
                .sum();
        return SparseCholesky.of(data.products.pattern(), 5e5 + 60 * entries)
                .map(pattern -> new VariancePosterior(data, pattern));
    }

    int dimension() {
        return 1 + model.spreads();
    }

    private double sigma(double[] point) {
        return Bounds.value(sigmaPrior.support(), centre + point[0]);
    }

    @Override
    public double logDensity(double[] point) {
        return sigmaPrior.logDensityAt(centre + point[0]) + factor(sigma(point), point, work.get());
    }

    /**
     * By how much the log likelihood rises when a tiny sigma shrinks tenfold. It falls far unless the rows can be fitted
     * exactly, and stays level if any rows could be.
     */
    double growthTowardsZero() {
        double[] point = new double[dimension()];
        return factor(3e-6 * data.scale, point, work.get()) - factor(3e-5 * data.scale, point, work.get());
    }

    /** Factors the unknowns' precision, and returns the log marginal likelihood plus the spreads' log prior. */
    private double factor(double sigma, double[] point, double[] values) {
        Arrays.fill(values, 0);
        Kernels.axpy((data.scale / sigma) * (data.scale / sigma), products, values, 0, values.length);
        for (int p = 0; p < priorProducts.length; p++) {
            values[values.length - priorProducts.length + p] += priorProducts[p];
        }
        double sum = constant - data.rows().count() * Math.log(sigma);
        for (Term term : model.terms()) {
            double[][] lambda = new double[term.width][term.width];
            sum += term.covariance.factor(point, 1 + term.firstSpread, lambda);
            LowerTriangle root = new LowerTriangle(lambda);
            sum -= term.levels * root.logDeterminant();
            penalise(term, root.inverseOfSquare(), values);
        }
        pattern.factor(values);
        return sum - (pattern.logDeterminant(values, pattern.size() - 1) + Math.max(0, values[values.length - 1])) / 2;
    }

    private void penalise(Term term, double[][] precision, double[] values) {
        for (int j = 0; j < term.width; j++) {
            for (int i = j; i < term.width; i++) {
                for (int level = 0; level < term.levels; level++) {
                    values[pattern.diagonal(term.effect(level) + j) + i - j] += precision[i][j];
                }
            }
        }
    }

    /** Makes one chain's way from a point to a whole draw. It keeps the factor while the point stays the same. */
    BiConsumer<double[], double[]> completion(RandomGenerator random) {
        double[] factored = new double[dimension()];
        Arrays.fill(factored, Double.NaN);
        double[] values = new double[products.length];
        double[] unknowns = new double[pattern.size()];
        unknowns[unknowns.length - 1] = -1;
        return (point, draw) -> {
            if (!Arrays.equals(point, factored)) {
                factor(sigma(point), point, values);
                System.arraycopy(point, 0, factored, 0, point.length);
            }
            pattern.sample(values, unknowns.length - 1, random, unknowns);
            System.arraycopy(unknowns, model.effects(), draw, 0, model.coefficients());
            model.pooled().frame().toCoefficients(draw);
            draw[model.coefficients()] = sigma(point);
            for (Term term : model.terms()) {
                double[][] lambda = new double[term.width][term.width];
                term.covariance.factor(point, 1 + term.firstSpread, lambda);
                term.covariance.toValues(lambda, draw, model.firstSpread() + term.firstSpread);
            }
            System.arraycopy(unknowns, 0, draw, model.firstEffect(), model.effects());
        };
    }
}
