package io.mcmc.testkit;

import io.mcmc.api.InputException;
import io.mcmc.core.plugin.Plugins;
import java.util.Arrays;

/**
 * How one check ended.
 *
 * @param detail what is wrong, or why the check does not apply; empty if it passed
 */
public record Check(String name, Outcome outcome, String detail) {
    /** A check is skipped if the plugin lacks what it is about. */
    public enum Outcome {
        PASSED,
        FAILED,
        SKIPPED
    }

    /** Runs a check. Whatever it throws is a failure, unless it is a {@link Skip}. */
    static Check of(String name, Runnable body) {
        try {
            body.run();
            return new Check(name, Outcome.PASSED, "");
        } catch (Skip skip) {
            return new Check(name, Outcome.SKIPPED, String.valueOf(skip.getMessage()));
        } catch (Fault | InputException fault) {
            return new Check(name, Outcome.FAILED, String.valueOf(fault.getMessage()));
        } catch (RuntimeException | LinkageError thrown) {
            String place = Plugins.culprit(thrown)
                    .orElse(Arrays.stream(thrown.getStackTrace())
                            .findFirst()
                            .map(Object::toString)
                            .orElse("its code"));
            return new Check(name, Outcome.FAILED, thrown + " was thrown by " + place + ".");
        }
    }

    /** Ends a check that has found something wrong. */
    static final class Fault extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Fault(String message) {
            super(message);
        }
    }

    /** Ends a check that does not apply. */
    static final class Skip extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Skip(String reason) {
            super(reason);
        }
    }
}
