package io.mcmc.models.regression.measured;

import io.mcmc.math.likelihood.Block;
import io.mcmc.math.likelihood.RowLikelihood;
import io.mcmc.math.simd.Kernels;
import io.mcmc.models.regression.base.Outcome;
import java.util.OptionalDouble;
import java.util.random.RandomGenerator;

/** The density τ(1 - τ)/σ · exp(-loss(y - η)/σ), where loss(r) = r (τ - 1[r &lt; 0]). Its τ quantile is η. */
record AsymmetricLaplace(double[] y, double tau, OptionalDouble fixedScale) implements Outcome {
    private double sigma(double[] values) {
        return fixedScale.isPresent() ? fixedScale.getAsDouble() : values[values.length - 1];
    }

    private double logHeight(double sigma) {
        return Math.log(tau * (1 - tau) / sigma);
    }

    static double loss(double residual, double tau) {
        return 0.5 * Math.abs(residual) + (tau - 0.5) * residual;
    }

    @Override
    public double logLikelihood(int row, double eta, double[] extras) {
        return logHeight(sigma(extras)) - loss(y[row] - eta, tau) / sigma(extras);
    }

    /** The quantile, which is what the model is fitted for, in place of the working likelihood's mean. */
    @Override
    public double mean(double eta, double[] extras, double trials, int category) {
        return eta;
    }

    @Override
    public double simulate(double eta, double[] extras, double trials, RandomGenerator random) {
        return eta + sigma(extras) * (random.nextExponential() / tau - random.nextExponential() / (1 - tau));
    }

    RowLikelihood rows(Kernels kernels) {
        double[] losses = new double[Block.SIZE];
        return new RowLikelihood() {
            @Override
            public double total(Block block, double[] eta, double[] point) {
                writeLosses(block.response(), eta, tau, losses);
                return -block.total(losses, kernels) / sigma(point);
            }

            @Override
            public double differentiate(Block block, double[] eta, double[] point, double[] gradient) {
                double total = total(block, eta, point);
                double sigma = sigma(point);
                double[] response = block.response();
                for (int i = 0; i < response.length; i++) {
                    eta[i] = (tau - 0.5 + Math.copySign(0.5, response[i] - eta[i])) / sigma;
                }
                block.weigh(eta);
                gradient[point.length - 1] -= fixedScale.isPresent() ? 0 : total / sigma;
                return total;
            }

            @Override
            public double rest(double[] point) {
                return y.length * logHeight(sigma(point));
            }

            @Override
            public void addRestSlopes(double[] point, double[] gradient) {
                gradient[point.length - 1] -= fixedScale.isPresent() ? 0 : y.length / sigma(point);
            }
        };
    }

    private static void writeLosses(double[] response, double[] eta, double tau, double[] losses) {
        for (int i = 0; i < response.length; i++) {
            losses[i] = loss(response[i] - eta[i], tau);
        }
    }
}
