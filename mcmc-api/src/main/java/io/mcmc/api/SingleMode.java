package io.mcmc.api;

/**
 * A density that may be known to have one mode, as a log-concave one has. Chains then share one approximation, and no
 * search is made for other modes: a false claim can give a wrong posterior that no diagnostic shows.
 */
public interface SingleMode extends Density {
    boolean hasSingleMode();
}
