package io.mcmc.bench;

import io.mcmc.core.Mcmc;
import io.mcmc.core.plugin.PluginHome;
import io.mcmc.core.plugin.Plugins;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Prints the seconds that a fit takes through the Java API: from its file, in memory, the second time in one JVM. */
public final class ApiTimer {
    private ApiTimer() {}

    /** Takes the model's name, and then options with their values as the command line does. */
    public static void main(String[] arguments) {
        Map<String, List<String>> options = new LinkedHashMap<>();
        for (int i = 1; i < arguments.length; i += 2) {
            options.computeIfAbsent(arguments[i].substring(2), name -> new ArrayList<>())
                    .add(arguments[i + 1]);
        }
        List<Path> plugins =
                options.getOrDefault("plugin", List.of()).stream().map(Path::of).toList();
        options.keySet().removeAll(Set.of("plugin", "threads", "out"));
        Mcmc mcmc = Mcmc.create().withPlugins(Plugins.load(PluginHome.of(System.getenv()), plugins));
        mcmc.fit(arguments[0]).options(options).run();
        long start = System.nanoTime();
        mcmc.fit(arguments[0]).options(options).run();
        System.out.printf(Locale.ROOT, "%.3f%n", (System.nanoTime() - start) / 1e9);
    }
}
