package io.mcmc.core.plugin;

import io.mcmc.api.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The user's own place for plugins.
 *
 * @param searchPath further jars, folders and source files that are always loaded
 * @param installed the installation's own folder of plugins
 */
public record PluginHome(Path root, List<Path> searchPath, Optional<Path> installed) {
    /** {@code MCMC_HOME}, or else {@code .mcmc} in the home folder; and {@code MCMC_PLUGIN_PATH}. */
    public static PluginHome of(Map<String, String> environment) {
        String chosen = environment.getOrDefault("MCMC_HOME", "");
        String home = environment.getOrDefault("HOME", "");
        Path root = chosen.isEmpty()
                ? Path.of(home.isEmpty() ? System.getProperty("user.home") : home, ".mcmc")
                : Path.of(chosen);
        String installation = System.getProperty("mcmc.home");
        return new PluginHome(
                root,
                Host.split(environment.getOrDefault("MCMC_PLUGIN_PATH", "")),
                installation == null ? Optional.empty() : Optional.of(Path.of(installation, "plugins")));
    }

    /** The folder whose plugins are always loaded. */
    public Path folder() {
        return root.resolve("plugins");
    }

    Path compiled() {
        return root.resolve("compiled");
    }

    /**
     * Copies a jar, source file or folder into the user's folder.
     *
     * @param replace whether an earlier copy of that name may be replaced
     * @return the copy
     */
    public Path add(Path plugin, boolean replace) throws IOException {
        Path source = plugin.toRealPath();
        Path target = Files.createDirectories(folder()).toRealPath().resolve(PluginFiles.name(source));
        if (source.startsWith(target) || target.startsWith(source)) {
            throw new InputException(plugin + " is, holds or lies in the plugin folder, " + folder() + ".");
        }
        if (Files.exists(target) && !replace) {
            throw new InputException(target + " exists already. Give --force to replace it.");
        }
        Path staging = Files.createTempDirectory(root, "adding");
        try {
            Path copy = staging.resolve("copy");
            PluginFiles.copy(source, copy);
            PluginFiles.delete(target);
            return Files.move(copy, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            PluginFiles.delete(staging);
        }
    }

    /**
     * Deletes a file or folder from the user's folder.
     *
     * @param name its file name, or the name of a plugin in it
     * @return what was deleted
     */
    public Path remove(String name) throws IOException {
        List<String> names = new ArrayList<>();
        List<Path> entries = Files.isDirectory(folder()) ? PluginFiles.children(folder(), "") : List.of();
        Set<Path> matches = new LinkedHashSet<>();
        for (Path entry : entries) {
            names.add(PluginFiles.name(entry));
            if (PluginFiles.name(entry).equals(name)) {
                matches.add(entry);
            }
        }
        for (Found<?> found : Plugins.only(this, folder()).external()) {
            names.add(found.plugin().name());
            if (found.plugin().name().equals(name)) {
                entries.stream()
                        .filter(entry -> Path.of(found.origin().file()).startsWith(PluginFiles.absolute(entry)))
                        .forEach(matches::add);
            }
        }
        if (matches.isEmpty()) {
            throw InputException.unknown(folder() + " holds no plugin '" + name + "'", name, names);
        }
        if (matches.size() > 1) {
            throw new InputException("'" + name + "' is in each of " + matches + ". Give the name of one file.");
        }
        Path match = matches.iterator().next();
        PluginFiles.delete(match);
        return match;
    }
}
