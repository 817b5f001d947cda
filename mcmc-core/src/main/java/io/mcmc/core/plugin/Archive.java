package io.mcmc.core.plugin;

import io.mcmc.api.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * What a jar or a folder of classes says of itself, read without loading a class.
 *
 * @param providesPlugins false for a mere library
 * @param builtFor the version of mcmc that it was compiled against, if it tells
 */
record Archive(
        Path path,
        Optional<ModuleDescriptor> module,
        boolean providesPlugins,
        String version,
        Optional<String> builtFor) {
    static final String SERVICES = "META-INF/services/";
    static final String DESCRIPTOR = "module-info.class";

    static Archive read(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            return read(path, name -> Files.exists(path.resolve(name)) ? Files.readAllBytes(path.resolve(name)) : null);
        }
        try (JarFile jar = new JarFile(path.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
            return read(path, name -> {
                ZipEntry entry = jar.getEntry(name);
                return entry == null ? null : jar.getInputStream(entry).readAllBytes();
            });
        }
    }

    private static Archive read(Path path, Entries entries) throws IOException {
        Optional<ModuleDescriptor> module = Optional.ofNullable(entries.read(DESCRIPTOR))
                .map(bytes -> ModuleDescriptor.read(ByteBuffer.wrap(bytes)));
        boolean provides = false;
        for (Class<?> service : Host.SERVICES) {
            provides |= entries.read(SERVICES + service.getName()) != null
                    || module.filter(descriptor -> provides(descriptor, service))
                            .isPresent();
        }
        byte[] manifest = entries.read(JarFile.MANIFEST_NAME);
        Attributes attributes = manifest == null
                ? new Attributes()
                : new Manifest(new ByteArrayInputStream(manifest)).getMainAttributes();
        String version = module.flatMap(ModuleDescriptor::rawVersion)
                .orElse(Objects.requireNonNullElse(attributes.getValue(Attributes.Name.IMPLEMENTATION_VERSION), ""));
        Optional<String> builtFor =
                Optional.ofNullable(attributes.getValue("Mcmc-Version")).or(() -> module.flatMap(Archive::apiVersion));
        return new Archive(path, module, provides, version, builtFor);
    }

    private static boolean provides(ModuleDescriptor module, Class<?> service) {
        return module.provides().stream().anyMatch(each -> each.service().equals(service.getName()));
    }

    private static Optional<String> apiVersion(ModuleDescriptor module) {
        return module.requires().stream()
                .filter(each -> Host.SHARED.contains(each.name()))
                .flatMap(each -> each.rawCompiledVersion().stream())
                .findFirst();
    }

    /** Refuses code built for a later release, which could fail at any point of a fit. Patch releases add no API. */
    void requireCompatible() {
        if (builtFor.isPresent() && release(builtFor.get()).compareTo(release(Host.VERSION)) > 0) {
            throw new InputException("it was built for mcmc " + builtFor.get() + ", and this is " + Host.VERSION
                    + ". Update mcmc, or rebuild the plugin.");
        }
    }

    private static ModuleDescriptor.Version release(String version) {
        int patch = version.indexOf('.', version.indexOf('.') + 1);
        return ModuleDescriptor.Version.parse(patch < 0 ? version : version.substring(0, patch));
    }

    private interface Entries {
        byte @Nullable [] read(String name) throws IOException;
    }
}
