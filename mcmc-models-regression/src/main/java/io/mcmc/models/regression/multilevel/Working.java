package io.mcmc.models.regression.multilevel;

/** Normal data that stand in for the real ones: a response less the offset, and its precision, for each row. */
record Working(double[] response, double[] weights) {}
