package io.mcmc.models.regression.svd;

import io.mcmc.api.Kernel;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.simd.Kernels;
import io.mcmc.sampling.geometry.Densities;
import io.mcmc.sampling.geometry.StoredArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;

/** A Gibbs sampler in which σ², the inclusions and the missing responses are drawn with γ integrated out. */
final class SvdChain implements Kernel {
    /** With more missing responses than this and than components, they are drawn given γ, which costs far less. */
    private static final int MOST_JOINTLY = 200;

    private final Projection data;
    private final SpikeAndSlab prior;
    private final RandomGenerator random;
    private final double[] singular;
    private final double[] tau2;

    /** 0 or 1. */
    private final double[] included;

    /** The missing responses, less their placeholder. */
    final double[] shifts;

    private final double[] gamma;
    private final double[] z;
    private double sigma2;

    /** The expected response at the columns' means if they are centred, and else 0. */
    private double level;

    /** A normal distribution whose precision is {@code L L' / variance}. */
    record Normal(double[] mean, LowerTriangle root, double variance) {
        double logDensity(double[] x) {
            double[] standard = new double[x.length];
            root.addTransposeTimes(1, Matrices.plus(x, -1, mean), standard);
            return root.logDeterminant()
                    - x.length * (StandardNormal.LOG_NORMALISER + Math.log(variance) / 2)
                    - Matrices.dot(standard, standard) / (2 * variance);
        }
    }

    SvdChain(Projection data, SpikeAndSlab prior, RandomGenerator random) {
        this.data = data;
        this.prior = prior;
        this.random = random;
        singular = data.components().values();
        tau2 = new double[singular.length];
        included = new double[singular.length];
        gamma = new double[singular.length];
        z = new double[singular.length];
        shifts = new double[data.missing().length];
    }

    private double inverseGamma(double shape, double rate) {
        return Math.min(1e300, rate / Variates.gamma(random, shape));
    }

    private void drawSlabsFromPrior() {
        for (int i = 0; i < tau2.length; i++) {
            tau2[i] = inverseGamma(prior.slabShapes()[i], prior.slabRates()[i]);
            included[i] = random.nextDouble() < prior.spikes()[i] ? 0 : 1;
        }
    }

    void drawFromPrior(double[] draw) {
        drawSlabsFromPrior();
        sigma2 = inverseGamma(prior.shape(), prior.rate());
        Arrays.setAll(
                gamma,
                i -> included[i]
                        * (prior.centres()[i] + Math.sqrt(sigma2 * tau2[i]) / singular[i] * random.nextGaussian()));
        drawMissingGivenGamma();
        write(draw);
    }

    @Override
    public void warmUp(OptionalInt iterations) {
        drawSlabsFromPrior();
        settle(iterations);
    }

    @Override
    public void warmUpFrom(double[] draw, OptionalInt iterations) {
        int rank = gamma.length;
        int at = data.components().right()[0].length + 1 + rank;
        System.arraycopy(draw, at, included, 0, rank);
        System.arraycopy(draw, at + rank, tau2, 0, rank);
        Arrays.setAll(shifts, m -> draw[at + 2 * rank + m] - data.placeholder());
        settle(iterations);
    }

    private void settle(OptionalInt iterations) {
        for (int i = 0; i < iterations.orElse(500); i++) {
            sweep();
        }
    }

    /** How far a component's z lies from its mean if it is included. */
    private double deviation(int i) {
        return z[i] - singular[i] * prior.centres()[i];
    }

    private double shrinkage(int i) {
        return included[i] * tau2[i] / (1 + tau2[i]);
    }

    void sweep() {
        double squares = data.fill(shifts, z);
        for (int i = 0; i < z.length; i++) {
            squares += included[i] == 1 ? deviation(i) * deviation(i) / (1 + tau2[i]) : z[i] * z[i];
        }
        sigma2 = inverseGamma(prior.shape() + data.freedom() / 2.0, prior.rate() + squares / 2);
        for (int i = 0; i < z.length; i++) {
            double gain = (z[i] * z[i] - deviation(i) * deviation(i) / (1 + tau2[i])) / sigma2 - Math.log1p(tau2[i]);
            double logOdds = Math.log((1 - prior.spikes()[i]) / prior.spikes()[i]) + gain / 2;
            included[i] = random.nextDouble() * (1 + Math.exp(-logOdds)) < 1 ? 1 : 0;
        }
        if (shifts.length > 0 && drawsMissingJointly()) {
            Normal missing = missingGivenSlabs();
            double[] noise = Densities.noise(shifts.length, random);
            missing.root.solveTranspose(noise);
            Arrays.setAll(shifts, m -> missing.mean[m] + Math.sqrt(sigma2) * noise[m]);
            data.fill(shifts, z);
        }
        for (int i = 0; i < z.length; i++) {
            double excess = shrinkage(i) * deviation(i) + Math.sqrt(sigma2 * shrinkage(i)) * random.nextGaussian();
            gamma[i] = included[i] == 1 ? prior.centres()[i] + excess / singular[i] : 0;
            tau2[i] = inverseGamma(
                    prior.slabShapes()[i] + included[i] / 2, prior.slabRates()[i] + excess * excess / (2 * sigma2));
        }
        if (data.components().isCentred()) {
            level = data.placeholder()
                    + data.levelShift(shifts)
                    + Math.sqrt(sigma2 / data.rows()) * random.nextGaussian();
        }
        if (!drawsMissingJointly()) {
            drawMissingGivenGamma();
        }
    }

    boolean drawsMissingJointly() {
        return shifts.length <= Math.max(MOST_JOINTLY, z.length);
    }

    /**
     * The whole response has the precision (1 - F diag(shrinkage) F') / σ², of which this takes the missing rows. A flat
     * intercept counts as a constant component with a shrinkage of 1.
     */
    Normal missingGivenSlabs() {
        double[] pulls = new double[z.length];
        Arrays.setAll(pulls, i -> (1 - shrinkage(i)) * (data.z()[i] - included[i] * singular[i] * prior.centres()[i]));
        double[] mean = new double[shifts.length];
        double[][] precision = new double[shifts.length][shifts.length];
        double[] shrunk = new double[z.length];
        for (int m = 0; m < shifts.length; m++) {
            double[] row = data.missingLeft()[m];
            mean[m] = -data.missingResiduals()[m] - Matrices.dot(row, pulls);
            Arrays.setAll(shrunk, i -> -shrinkage(i) * row[i]);
            Kernels.scalar().addDots(data.missingLeft(), m + 1, shrunk, precision[m], shrunk.length);
            for (int other = 0; other <= m && data.components().isCentred(); other++) {
                precision[m][other] -= 1.0 / data.rows();
            }
            // A trace more than 1, so that rounding cannot make it singular when every τ² is huge.
            precision[m][m] += 1 + 1e-13;
        }
        LowerTriangle root = LowerTriangle.cholesky(precision).orElseThrow();
        root.solve(mean);
        root.solveTranspose(mean);
        return new Normal(mean, root, sigma2);
    }

    private void drawMissingGivenGamma() {
        double[] scores = new double[gamma.length];
        Arrays.setAll(scores, i -> singular[i] * gamma[i]);
        Arrays.setAll(
                shifts,
                m -> Matrices.dot(data.missingLeft()[m], scores)
                        + (level - data.placeholder())
                        + Math.sqrt(sigma2) * random.nextGaussian());
    }

    @Override
    public void next(double[] draw) {
        sweep();
        write(draw);
    }

    private void write(double[] draw) {
        int at = data.components().right()[0].length;
        Arrays.fill(draw, 0, at, 0);
        Kernels.scalar().combine(draw, data.components().right(), gamma, draw, at);
        if (data.components().isCentred()) {
            draw[0] = level - Moments.dot(data.components().means(), 0, draw, 0, at);
        }
        draw[at++] = sigma2;
        for (double[] part : List.of(gamma, included, tau2)) {
            System.arraycopy(part, 0, draw, at, part.length);
            at += part.length;
        }
        for (double shift : shifts) {
            draw[at++] = data.placeholder() + shift;
        }
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (double[] part : List.of(tau2, included, shifts)) {
            StoredArrays.write(out, part);
        }
    }

    @Override
    public void restore(DataInput in) throws IOException {
        for (double[] part : List.of(tau2, included, shifts)) {
            StoredArrays.read(in, part);
        }
    }
}
