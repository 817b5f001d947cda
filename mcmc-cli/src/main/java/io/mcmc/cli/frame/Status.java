package io.mcmc.cli.frame;

/** How the program ends. */
public enum Status {
    DONE(0, "Done."),
    FAULT(1, "A fault of mcmc's or of a plugin's, or no disk or memory."),
    BAD_INPUT(2, "Bad input or usage, or a damaged or locked run."),
    NOT_CONVERGED(3, "Stored, but not converged."),
    INTERRUPTED(130, "Stopped by Ctrl-C."),
    PIPE_CLOSED(141, "Whatever read the output has stopped, as head does.");

    private final int code;
    private final String meaning;

    Status(int code, String meaning) {
        this.code = code;
        this.meaning = meaning;
    }

    public String meaning() {
        return meaning;
    }

    public int code() {
        return code;
    }

    public static Status ofVerdict(boolean converged) {
        return converged ? DONE : NOT_CONVERGED;
    }
}
