package io.mcmc.models.changepoint.segment;

import io.mcmc.api.InputException;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.linalg.Qr;
import io.mcmc.math.linalg.Svd;
import io.mcmc.math.regression.CoefficientPrior;
import io.mcmc.math.regression.Predictors;
import io.mcmc.math.simd.Elementary;
import io.mcmc.math.simd.Kernels;
import io.mcmc.sampling.breaks.SegmentEvidence;
import io.mcmc.sampling.breaks.Segments;
import io.mcmc.sampling.breaks.SignalEvidence;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * Regressions with normal coefficients and an independent inverse gamma variance, in that order. The noise proposes
 * the variance, with the coefficients integrated out; they are then drawn exactly.
 */
public final class LinearSegments implements Segments, SegmentEvidence {
    private static final double LARGEST_LOG = 700;

    /** A variance this small beside the sums of squares that it came from has lost its third digit. */
    private static final double UNRESOLVED = 1e-14;

    private final CoefficientPrior prior;
    private final LowerTriangle priorRoot;
    private final double shape;
    private final double scale;
    private final double logPriorConstant;
    private final double[][] axes;

    /** The predictors of the standardised coefficients along the axes, and last the residuals at the centre. */
    private final double[][] columns;

    private final double[] centre;
    private final CrossProducts products;
    private final SegmentCache<Fit> fits;

    private record Fit(Spectrum spectrum, VarianceGrid grid, double leastResolved) {}

    public LinearSegments(Predictors x, double[] y, CoefficientPrior prior, double shape, double scale) {
        this.prior = prior;
        this.shape = shape;
        this.scale = scale;
        logPriorConstant = shape * Elementary.log(scale) - LogGamma.value(shape);
        int width = prior.size();
        priorRoot = new LowerTriangle(Matrices.transpose(prior.root()));
        double[][] standard = new double[width][];
        Arrays.setAll(standard, j -> x.columns()[j].clone());
        priorRoot.solveRows(standard, y.length);
        // Orthogonal columns and small residuals keep the digits that sums of products would otherwise lose.
        axes = Svd.ofColumns(Qr.factor(standard).rows()).right();
        columns = Arrays.copyOf(Matrices.times(axes, standard), width + 1);
        double[] residuals = Matrices.plus(y, -1, x.offset());
        Kernels.scalar().combine(residuals, standard, Matrices.scaled(-1, prior.targets()), residuals, y.length);
        centre = new double[width];
        for (int j = 0; j < width; j++) {
            double ridge = scale / (shape + y.length);
            centre[j] = Matrices.dot(columns[j], residuals) / (Matrices.dot(columns[j], columns[j]) + ridge);
            Kernels.axpy(-centre[j], columns[j], residuals, 0, y.length);
        }
        columns[width] = residuals;
        for (double[] column : columns) {
            if (!(Matrices.norm(column) < 1e120)) {
                throw new InputException("The data or the prior's sd pass 1e120, so their squares cannot be summed."
                        + " Rescale the columns, or raise --B0.");
            }
        }
        products = new CrossProducts(columns);
        fits = new SegmentCache<>(width, this::fit);
    }

    private Fit fit(int from, int to) {
        CrossProducts.Sums sums = products.over(from, to);
        Spectrum spectrum = Spectrum.of(to - from, sums, centre);
        double step = Math.min(0.8, 1 / Math.sqrt(shape + (to - from) / 2.0));
        VarianceGrid grid = new VarianceGrid(
                logVariance -> logJoint(spectrum, logVariance),
                logMode(spectrum, 0, step),
                logMode(spectrum, Double.POSITIVE_INFINITY, step),
                step);
        return new Fit(spectrum, grid, UNRESOLVED * sums.magnitudes()[centre.length]);
    }

    /** Steps of EM never pass a mode, so those from 0 and from infinity enclose all the modes. */
    private double logMode(Spectrum spectrum, double start, double step) {
        double variance = start;
        double before;
        do {
            before = variance;
            variance = (2 * scale + spectrum.expectedSquares(variance)) / (2 * shape + spectrum.rows());
        } while (Math.abs(variance - before) > step * variance / 4);
        return Elementary.log(variance);
    }

    private double logJoint(Spectrum spectrum, double logVariance) {
        double variance = Elementary.exp(logVariance);
        return spectrum.logLikelihood(logVariance, variance)
                + logPriorConstant
                - shape * logVariance
                - scale / variance;
    }

    @Override
    public int rows() {
        return columns[0].length;
    }

    @Override
    public SegmentEvidence newEvidence() {
        return this;
    }

    @Override
    public double logEvidence(int from, int to) {
        return from == to ? 0 : fit(from, to).grid.logIntegral();
    }

    /** The evidence of rows that are fitted without error by coefficients that are known. */
    @Override
    public double logCeiling(int from, int to) {
        double half = (to - from) / 2.0;
        return LogGamma.value(shape + half)
                + logPriorConstant
                - (shape + half) * Math.log(scale)
                - (to - from) * StandardNormal.LOG_NORMALISER;
    }

    @Override
    public int noiseSize() {
        return 1;
    }

    @Override
    public double logWeight(int from, int to, double[] noise) {
        if (from == to) {
            return 0;
        }
        Fit fit = fits.get(from, to);
        VarianceGrid.Point point = fit.grid.quantile(StandardNormal.cdf(noise[0]));
        return logJoint(fit.spectrum, point.value()) - point.logDensity();
    }

    @Override
    public double[] draw(int from, int to, double[] noise, RandomGenerator random) {
        int width = centre.length;
        double[] parameters = new double[width + 1];
        if (from == to) {
            prior.sample(random, parameters);
            parameters[width] =
                    Elementary.exp(Math.min(LARGEST_LOG, Elementary.log(scale) - Variates.logGamma(random, shape)));
            return parameters;
        }
        Fit fit = fits.get(from, to);
        double variance =
                Elementary.exp(fit.grid.quantile(StandardNormal.cdf(noise[0])).value());
        if (variance < fit.leastResolved) {
            throw new InputException("A regime's errors are too small beside the series' own range to be measured in"
                    + " double precision. Transform the response, fit the parts apart, or raise --d0.");
        }
        double[] along = new double[width];
        fit.spectrum.draw(variance, random, along);
        Kernels.scalar().combine(prior.targets(), axes, along, parameters, width);
        priorRoot.solveTranspose(parameters);
        parameters[width] = variance;
        return parameters;
    }

    @Override
    public int affordableRows() {
        return Math.max(240, 720 - 40 * centre.length);
    }

    @Override
    public SegmentEvidence screening() {
        double[][] signals = columns.clone();
        double[] residuals = columns[centre.length];
        for (int j = 0; j < centre.length; j++) {
            double[] column = columns[j];
            signals[j] = new double[residuals.length];
            Arrays.setAll(signals[j], i -> column[i] * residuals[i]);
        }
        return new SignalEvidence(signals);
    }
}
