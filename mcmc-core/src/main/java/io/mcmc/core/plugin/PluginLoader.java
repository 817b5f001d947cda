package io.mcmc.core.plugin;

import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The classes of one plugin and its libraries. They come before the host's, so that a plugin may bring any version of a
 * library; only the JDK and {@link Host#SHARED} are always the host's.
 */
final class PluginLoader extends URLClassLoader {
    private static final String NAME_PREFIX = "plugin ";

    static {
        registerAsParallelCapable();
    }

    PluginLoader(Path file, List<Path> classPath) throws MalformedURLException {
        super(NAME_PREFIX + file, new URL[0], PluginLoader.class.getClassLoader());
        for (Path entry : classPath) {
            addURL(entry.toUri().toURL());
        }
    }

    /** The file of the plugin whose code this is, if it is a plugin's. */
    static Optional<String> fileOf(StackTraceElement frame) {
        return Optional.ofNullable(frame.getClassLoaderName())
                .filter(name -> name.startsWith(NAME_PREFIX))
                .map(name -> name.substring(NAME_PREFIX.length()));
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> own = isHosts(name) ? null : findClass(null, name);
        return own != null ? own : super.loadClass(name, resolve);
    }

    private static boolean isHosts(String className) {
        for (String root : Host.SHARED) {
            if (className.startsWith(root + ".")) {
                return true;
            }
        }
        return className.startsWith("java.");
    }

    @Override
    protected @Nullable Class<?> findClass(@Nullable String module, String name) {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            try {
                return loaded != null ? loaded : findClass(name);
            } catch (ClassNotFoundException notOurs) {
                return null;
            }
        }
    }

    @Override
    protected @Nullable URL findResource(@Nullable String module, String name) {
        return findResource(name);
    }

    /** Only its own declarations of plugins: the host's and its libraries' are not this plugin's. */
    @Override
    public java.util.Enumeration<URL> getResources(String name) throws IOException {
        return name.startsWith(Archive.SERVICES + "io.mcmc.") ? findResources(name) : super.getResources(name);
    }

    @Override
    public @Nullable URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : super.getResource(name);
    }
}
