package io.mcmc.api;

/** A density with second derivatives. They only guide searches and proposals, so an approximation does no harm. */
public interface Hessian extends Gradient {
    /** Returns the log density, and overwrites the gradient and the whole matrix of second derivatives. */
    double logDensity(double[] point, double[] gradient, double[][] hessian);
}
