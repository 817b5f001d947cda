package io.mcmc.core.plugin;

import io.mcmc.api.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the plugins at paths, and gives each a class loader of its own. What fails is noted, and stops nothing else. */
final class PluginScanner {
    private final PluginHome home;
    private final Set<Path> seen = new HashSet<>();
    private final List<Providers> providers = new ArrayList<>();
    private final List<PluginFault> faults = new ArrayList<>();

    PluginScanner(PluginHome home) {
        this.home = home;
    }

    List<Providers> providers() {
        return providers;
    }

    List<PluginFault> faults() {
        return faults;
    }

    /** Scans a jar, a source file, a folder of classes, or a folder of jars and source files. */
    void scan(Path named) {
        Path path = PluginFiles.absolute(named);
        contain(path, () -> {
            if (!Files.exists(path)) {
                throw new InputException("there is no such file or folder.");
            }
            if (Files.isDirectory(path) && !isClassFolder(path)) {
                scanFolder(path);
            } else {
                load(path, List.of());
            }
        });
    }

    /** Scans the user's or the installation's folder, where each subfolder is a plugin with its libraries. */
    void scanHome(Path named) {
        Path folder = PluginFiles.absolute(named);
        if (Files.isDirectory(folder)) {
            contain(folder, () -> {
                loadFiles(folder);
                PluginFiles.children(folder, "").stream()
                        .filter(Files::isDirectory)
                        .forEach(this::scan);
            });
        }
    }

    private static boolean isClassFolder(Path folder) {
        return Files.exists(folder.resolve(Archive.SERVICES)) || Files.exists(folder.resolve(Archive.DESCRIPTOR));
    }

    private void scanFolder(Path folder) {
        if (!loadFiles(folder) && !folder.equals(PluginFiles.absolute(home.folder()))) {
            throw new InputException(
                    "it holds no plugin jar, no .java file, and no classes with " + Archive.SERVICES + ".");
        }
    }

    /** Loads a folder's plugins, for which its other jars are libraries. Returns whether there are any. */
    private boolean loadFiles(Path folder) {
        List<Path> plugins = PluginFiles.children(folder, ".java");
        List<Path> libraries = new ArrayList<>();
        for (Path jar : PluginFiles.children(folder, ".jar")) {
            contain(jar, () -> (Archive.read(jar).providesPlugins() ? plugins : libraries).add(jar));
        }
        for (Path plugin : plugins) {
            contain(plugin, () -> load(plugin, libraries));
        }
        return !plugins.isEmpty();
    }

    private void load(Path file, List<Path> libraries) throws IOException {
        if (!seen.add(file.toRealPath())) {
            return;
        }
        boolean isSource = PluginFiles.name(file).endsWith(".java");
        Archive archive = Archive.read(isSource ? SourceCompiler.compile(file, libraries, home.compiled()) : file);
        if (!archive.providesPlugins()) {
            throw new InputException(
                    isSource
                            ? "it has no public class that implements ModelProvider, Proposal, Diagnostic or Tool."
                            : "it declares no plugin, in module-info.java or under " + Archive.SERVICES + ".");
        }
        archive.requireCompatible();
        List<Path> classPath = new ArrayList<>(List.of(archive.path()));
        classPath.addAll(libraries);
        PluginLoader loader = new PluginLoader(file, classPath);
        if (archive.module().isPresent()) {
            PluginLayer.define(archive.module().get(), classPath, loader);
        }
        List<Path> contents = new ArrayList<>(List.of(file));
        contents.addAll(libraries);
        providers.add(new Providers(
                loader, new PluginOrigin(file.toString(), archive.version(), PluginFiles.checksum(contents))));
    }

    private void contain(Path file, Step step) {
        try {
            step.run();
        } catch (IOException | RuntimeException | LinkageError failure) {
            faults.add(PluginFault.of(file.toString(), failure));
        }
    }

    private interface Step {
        void run() throws IOException;
    }
}
