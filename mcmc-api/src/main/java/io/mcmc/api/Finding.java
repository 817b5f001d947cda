package io.mcmc.api;

/** A conclusion in plain words, with what to do about it. */
public record Finding(Severity severity, String message) {
    /** How much a finding matters. */
    public enum Severity {
        NOTE,
        WARNING,
        /** The draws must not be used as they are. */
        FAILURE
    }
}
