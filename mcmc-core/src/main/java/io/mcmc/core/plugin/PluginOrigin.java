package io.mcmc.core.plugin;

/**
 * Where a plugin came from, and which build of it this is.
 *
 * @param file the jar, folder or source file; for a built-in plugin, the name of its jar
 * @param version empty if the plugin states none
 * @param checksum of the plugin's code and its libraries; empty for a built-in one, which our version identifies
 */
public record PluginOrigin(String file, String version, String checksum) {
    public boolean isBuiltIn() {
        return checksum.isEmpty();
    }

    /** Whether both hold the same code, wherever it lies. */
    public boolean isSameBuild(PluginOrigin other) {
        return version.equals(other.version) && checksum.equals(other.checksum);
    }

    /** As {@link #toString}, with what tells two builds of one version apart. */
    public String withChecksum() {
        return isBuiltIn() ? toString() : this + " (checksum " + checksum + ")";
    }

    @Override
    public String toString() {
        return version.isEmpty() ? file : file + " " + version;
    }
}
