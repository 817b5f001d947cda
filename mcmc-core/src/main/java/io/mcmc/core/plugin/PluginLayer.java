package io.mcmc.core.plugin;

import io.mcmc.api.InputException;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives a modular plugin a layer of its own, through which its {@code provides} clauses are found. It is defined as an
 * automatic module, which reads every other, so that it works whether mcmc is on the module path or the class path.
 */
final class PluginLayer extends ModuleReference implements ModuleFinder {
    private PluginLayer(ModuleDescriptor descriptor, Path file) {
        super(descriptor, file.toUri());
    }

    /** Throws an {@link InputException} if the module requires one that is not on hand. */
    static void define(ModuleDescriptor declared, List<Path> classPath, PluginLoader loader) {
        for (ModuleDescriptor.Requires needed : declared.requires()) {
            if (!needed.modifiers().contains(ModuleDescriptor.Requires.Modifier.STATIC)
                    && !isOnHand(needed.name(), classPath)) {
                throw new InputException("it needs the module " + needed.name() + ", which is missing. Put its jar in"
                        + " a folder with the plugin.");
            }
        }
        ModuleDescriptor.Builder automatic =
                ModuleDescriptor.newAutomaticModule(declared.name()).packages(declared.packages());
        declared.provides().forEach(automatic::provides);
        ModuleFinder finder = new PluginLayer(automatic.build(), classPath.get(0));
        ModuleLayer host = ModuleLayer.boot();
        host.defineModules(
                host.configuration().resolve(finder, ModuleFinder.of(), Set.of(declared.name())), name -> loader);
    }

    private static boolean isOnHand(String module, List<Path> classPath) {
        return Host.SHARED.contains(module)
                || ModuleLayer.boot().findModule(module).isPresent()
                || Stream.concat(classPath.stream(), Host.libraries().stream())
                        .anyMatch(jar -> Files.isRegularFile(jar)
                                && ModuleFinder.of(jar).find(module).isPresent());
    }

    @Override
    public Optional<ModuleReference> find(String name) {
        return name.equals(descriptor().name()) ? Optional.of(this) : Optional.empty();
    }

    @Override
    public Set<ModuleReference> findAll() {
        return Set.of(this);
    }

    @Override
    public ModuleReader open() throws IOException {
        throw new IOException("the module's contents are read by its class loader");
    }
}
