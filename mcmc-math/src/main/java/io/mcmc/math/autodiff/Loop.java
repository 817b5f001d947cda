package io.mcmc.math.autodiff;

/** A loop in a calculation. It equals only itself. */
final class Loop {
    final int from;
    final int to;

    /** Whether a recurrence gives every state. */
    final boolean keepsAll;

    Loop(int from, int to, boolean keepsAll) {
        if (to < from) {
            throw new IllegalArgumentException("a loop cannot go from " + from + " to " + to);
        }
        this.from = from;
        this.to = to;
        this.keepsAll = keepsAll;
    }
}
