package io.mcmc.api;

import java.util.Optional;

/** The priors that the user stated, and the record of those in force, which is printed and stored with the run. */
public interface Priors {
    /**
     * The prior stated for a name, truncated to the support and recorded as in force. A stated prior that no call asks
     * for is refused, with the nearest name that was asked for.
     */
    Optional<Prior> stated(String name, Support support);

    /** As {@link #stated}, falling back on a default written as users would, such as {@code "normal(0,2.5)"}. */
    Prior get(String name, Support support, String defaultPrior);

    /** Whether the user asked for the preset scaled by the data. A model that never asks is taken to have none. */
    boolean weak();

    /**
     * Records a prior in force that did not come from {@link #stated} or {@link #get}. An improper one rules out the
     * marginal likelihood and sampling the prior.
     */
    void record(String name, String description, boolean proper);
}
