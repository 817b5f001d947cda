package io.mcmc.core.plugin;

import io.mcmc.api.InputException;
import io.mcmc.api.Plugin;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Turns one source file into a folder of classes that declares its plugins, and keeps that for the next use. */
final class SourceCompiler {
    private SourceCompiler() {}

    /**
     * The folder of classes for a source file.
     *
     * @throws InputException with javac's own messages if it does not compile
     */
    static Path compile(Path source, List<Path> libraries, Path cache) throws IOException {
        List<Path> inputs = new ArrayList<>(libraries);
        inputs.add(source);
        Path classes = cache.resolve(
                Host.VERSION + "-java" + Runtime.version().feature() + "-" + PluginFiles.checksum(inputs));
        if (Files.isDirectory(classes)) {
            return classes;
        }
        Path staging = Files.createTempDirectory(Files.createDirectories(cache), "compiling");
        try {
            javac(source, libraries, staging);
            declareServices(source, libraries, staging);
            Files.move(staging, classes, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            // Another process may have compiled the same file first.
            if (!Files.isDirectory(classes)) {
                throw failure;
            }
        } finally {
            PluginFiles.delete(staging);
        }
        return classes;
    }

    private static void javac(Path source, List<Path> libraries, Path classes) {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            throw new InputException("compiling it needs a JDK, and this Java has no compiler. Use a jar instead.");
        }
        String classPath = Stream.of(libraries, Host.libraries(), List.of(apiLocation()))
                .flatMap(List::stream)
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        String[] arguments = {
            "-g",
            "-proc:none",
            "-encoding",
            "UTF-8",
            "-sourcepath",
            classes.toString(),
            "-XDstringConcat=inline",
            "-classpath",
            classPath,
            "-d",
            classes.toString(),
            source.toString()
        };
        if (javac.run(null, messages, messages, arguments) != 0) {
            throw new InputException("it does not compile.\n"
                    + messages.toString(Charset.defaultCharset()).stripTrailing());
        }
    }

    /** Where a container such as Spark has loaded mcmc from, which the JVM's class path does not tell. */
    private static Path apiLocation() {
        return Path.of(URI.create(
                Plugin.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    private static void declareServices(Path source, List<Path> libraries, Path classes) throws IOException {
        List<Path> classPath = new ArrayList<>(List.of(classes));
        classPath.addAll(libraries);
        try (PluginLoader loader = new PluginLoader(source, classPath)) {
            List<Class<?>> types = PluginFiles.tree(classes).stream()
                    .map(file -> classes.relativize(file).toString())
                    .filter(file -> file.endsWith(".class"))
                    .map(file -> file.substring(0, file.lastIndexOf('.')).replace(File.separatorChar, '.'))
                    .<Class<?>>map(name -> Objects.requireNonNull(loader.findClass(null, name)))
                    .filter(type -> Modifier.isPublic(type.getModifiers()) && !Modifier.isAbstract(type.getModifiers()))
                    .toList();
            Path folder = Files.createDirectories(classes.resolve(Archive.SERVICES));
            for (Class<?> service : Host.SERVICES) {
                List<String> providers = types.stream()
                        .filter(service::isAssignableFrom)
                        .map(Class::getName)
                        .toList();
                if (!providers.isEmpty()) {
                    Files.write(folder.resolve(service.getName()), providers);
                }
            }
        }
    }
}
