package io.mcmc.models.regression.base;

import io.mcmc.api.Workers;
import io.mcmc.math.likelihood.Likelihood;
import io.mcmc.math.simd.Kernels;
import java.util.function.BiFunction;

/**
 * How a model's likelihood is evaluated.
 *
 * @param maker makes it, as a function of whitened coefficients and then the extras; called only to sample
 * @param constant what it leaves out
 * @param passRows how many rows a proposal costs, on average
 */
public record Evaluation(BiFunction<Kernels, Workers, Likelihood> maker, double constant, double passRows) {}
