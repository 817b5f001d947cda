package io.mcmc.sampling.geometry;

import java.util.concurrent.CancellationException;

/** Lets a long search or warm-up end when its thread is interrupted. */
public final class Interruption {
    private Interruption() {}

    /** Throws a {@link CancellationException} if this thread is interrupted, and leaves it so. */
    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("The fit was interrupted.");
        }
    }
}
