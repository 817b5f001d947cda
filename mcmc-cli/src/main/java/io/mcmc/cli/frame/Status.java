package io.mcmc.cli.frame;

/** How the program ends. */
public enum Status {
    DONE(0),
    /** Our own fault, a plugin's, or no disk or memory. */
    FAULT(1),
    /** Bad input or usage, or a damaged or locked run. */
    BAD_INPUT(2),
    NOT_CONVERGED(3),
    INTERRUPTED(130),
    /** Whoever read our output has stopped, as {@code head} does. */
    PIPE_CLOSED(141);

    private final int code;

    Status(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    public static Status ofVerdict(boolean converged) {
        return converged ? DONE : NOT_CONVERGED;
    }
}
