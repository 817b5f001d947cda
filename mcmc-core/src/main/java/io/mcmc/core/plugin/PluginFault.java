package io.mcmc.core.plugin;

import io.mcmc.api.InputException;
import java.util.Objects;

/** A file, or one plugin in it, that cannot be used. */
public record PluginFault(String file, String reason) {
    /** Words for what went wrong while a plugin's classes were loaded or its constructor ran. */
    static PluginFault of(String file, Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null && !(root instanceof InputException)) {
            root = root.getCause();
        }
        return new PluginFault(file, reason(failure, root));
    }

    private static String reason(Throwable failure, Throwable root) {
        String detail = Objects.requireNonNullElse(root.getMessage(), "");
        if (root instanceof InputException) {
            return detail;
        }
        if (root instanceof UnsupportedClassVersionError) {
            return "it was built for a later Java than this one, "
                    + Runtime.version().feature() + ". Rebuild it with --release 17.";
        }
        if (root instanceof ClassNotFoundException || root instanceof NoSuchMethodError) {
            return detail.contains("io.mcmc.")
                    ? "it needs " + detail + ", which mcmc " + Host.VERSION
                            + " lacks. It was built for another version."
                    : "it needs " + detail
                            + ", which is missing. Put its libraries in the jar, or in a folder with it.";
        }
        if (root instanceof java.util.zip.ZipException) {
            return "it is not a whole jar (" + detail + "). Copy or build it again.";
        }
        return failure instanceof java.util.ServiceConfigurationError && failure.getCause() != null
                ? failure.getMessage() + ": " + root
                : root.toString();
    }

    @Override
    public String toString() {
        return file + ": " + reason;
    }
}
