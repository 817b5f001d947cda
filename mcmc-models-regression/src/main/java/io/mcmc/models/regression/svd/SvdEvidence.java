package io.mcmc.models.regression.svd;

import io.mcmc.api.Evidence;
import io.mcmc.api.InputException;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.likelihood.Logit;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.simd.Kernels;
import io.mcmc.sampling.GridDensity;
import io.mcmc.sampling.independence.LogWeights;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * The marginal likelihood. Given σ² and a whole response the components are independent, which leaves nested quadrature.
 * Missing responses are fixed at a likely value, and divided out by their posterior density there (Chib 1995).
 */
record SvdEvidence(Projection data, SpikeAndSlab prior) {
    private static final int BATCHES = 40;
    private static final int SWEEPS_PER_BATCH = 500;

    Evidence estimate(RandomGenerator random) {
        double[] likely = new double[data.missing().length];
        if (likely.length == 0) {
            return new Evidence(ofWhole(likely), 0, "quadrature");
        }
        SvdChain chain = new SvdChain(data, prior, random);
        if (!chain.drawsMissingJointly()) {
            throw new InputException(
                    "There are too many missing responses for a marginal likelihood. Fit the complete rows alone.");
        }
        chain.warmUp(OptionalInt.empty());
        for (int i = 0; i < SWEEPS_PER_BATCH; i++) {
            chain.sweep();
            Kernels.axpy(1.0 / SWEEPS_PER_BATCH, chain.shifts, likely, 0, likely.length);
        }
        double[] batches = new double[BATCHES];
        double[] ordinates = new double[SWEEPS_PER_BATCH];
        for (int batch = 0; batch < BATCHES; batch++) {
            for (int i = 0; i < SWEEPS_PER_BATCH; i++) {
                chain.sweep();
                ordinates[i] = chain.missingGivenSlabs().logDensity(likely);
            }
            batches[batch] = LogWeights.total(ordinates);
        }
        double logOrdinate = LogWeights.total(batches) - Math.log(BATCHES * SWEEPS_PER_BATCH);
        return new Evidence(
                ofWhole(likely) - logOrdinate,
                Math.sqrt(BATCHES * Moments.variance(LogWeights.shares(batches))),
                "quadrature and Chib's method");
    }

    private double ofWhole(double[] shifts) {
        double[] z = new double[data.z().length];
        double outside = data.fill(shifts, z);
        double centre = Math.log((2 * prior.rate() + outside + Matrices.dot(z, z)) / (2 * prior.shape() + data.rows()));
        return new GridDensity(
                        logVariance -> {
                            double sum = logInverseGamma(logVariance, prior.shape(), prior.rate())
                                    - outside * Math.exp(-logVariance) / 2
                                    - data.rows() * (StandardNormal.LOG_NORMALISER + logVariance / 2);
                            for (int i = 0; i < z.length && Double.isFinite(sum); i++) {
                                sum += component(i, z[i], logVariance);
                            }
                            return sum;
                        },
                        centre,
                        "sigma2")
                .logIntegral();
    }

    /** The log density of an inverse gamma variable's logarithm. */
    private static double logInverseGamma(double log, double shape, double rate) {
        return shape * (Math.log(rate) - log) - rate * Math.exp(-log) - LogGamma.value(shape);
    }

    /** One z's log density over that of N(0, σ²) at 0, by the trapezoid rule in log τ². */
    private double component(int i, double z, double logVariance) {
        double shape = prior.slabShapes()[i];
        double rate = prior.slabRates()[i];
        double logSquare = 2 * Math.log(Math.abs(z - data.components().values()[i] * prior.centres()[i])) - logVariance;
        double step = 0.6 / Math.sqrt(shape + 1);
        double from = Math.log(rate / (shape + 1)) - 4;
        double to = Math.max(from + 4, Math.min(logSquare, from + 80)) + 3 + 20 / (shape + 0.5);
        double[] terms = new double[(int) ((to - from) / step) + 1];
        Arrays.setAll(terms, node -> {
            double logTau2 = from + node * step;
            double logSpread = -Logit.logProbability(-logTau2);
            return logInverseGamma(logTau2, shape, rate) - (logSpread + Math.exp(logSquare - logSpread)) / 2;
        });
        double slab = Math.log((1 - prior.spikes()[i]) * step) + LogWeights.total(terms);
        return LogWeights.total(new double[] {slab, Math.log(prior.spikes()[i]) - z * z * Math.exp(-logVariance) / 2});
    }
}
