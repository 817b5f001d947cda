package io.mcmc.api;

/** A model whose density may hold a prior that is not normalised, and which knows by how much. */
public interface PriorMass extends Model {
    /**
     * The log of the prior's integral, as it stands in the density. It is taken off the log of the density's integral to
     * give the marginal likelihood.
     *
     * @throws InputException naming a parameter whose prior is improper, or has an integral that is not known
     */
    double logPriorMass();
}
