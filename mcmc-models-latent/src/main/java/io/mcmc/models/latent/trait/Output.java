package io.mcmc.models.latent.trait;

import io.mcmc.api.Quantity;

/** A reported quantity, and where it comes from: {@code offset + unit * value}, with the value at a place in the state. */
public record Output(Quantity quantity, int place, double offset, double unit) {
    /** The state's value for a reported one. */
    public double toState(double reported) {
        return (reported - offset) / unit;
    }
}
