package io.mcmc.core.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.ModelProvider;
import io.mcmc.core.Mcmc;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarOutputStream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginsTest {
    private static final String SERVICE = "META-INF/services/io.mcmc.api.ModelProvider";

    @TempDir
    Path folder;

    private PluginHome home() {
        return PluginHome.of(Map.of("MCMC_HOME", folder.resolve("home").toString()));
    }

    private Plugins load(Path... paths) {
        return Plugins.load(home(), List.of(paths));
    }

    /** The source of a standard normal model. The name is a Java expression. */
    private static String model(String name, String constructor) {
        return """
                package p;
                import io.mcmc.api.*;
                public class M implements ModelProvider, Target {
                    public M() { %s }
                    public String name() { return %s; }
                    public String description() { return ""; }
                    public Model build(Request request) { return this; }
                    public java.util.List<Quantity> parameters() { return java.util.List.of(Quantity.real("x")); }
                    public double logDensity(double[] x) { return -x[0] * x[0] / 2; }
                }
                """.formatted(constructor, name);
    }

    /** Compiles sources, by file name, and returns the classes by path. */
    private Map<String, byte[]> compile(Map<String, String> sources) throws IOException {
        Path work = Files.createTempDirectory(folder, "src");
        String api = new File(ModelProvider.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .getPath())
                .getPath();
        List<String> arguments = new ArrayList<>(List.of(
                "-proc:none", "-d", work.toString(), sources.containsKey("module-info.java") ? "-p" : "-cp", api));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            arguments.add(Files.writeString(work.resolve(source.getKey()), source.getValue())
                    .toString());
        }
        assertThat(javax.tools.ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        Map<String, byte[]> classes = new HashMap<>();
        for (Path file : PluginFiles.tree(work)) {
            if (file.toString().endsWith(".class")) {
                classes.put(work.relativize(file).toString(), Files.readAllBytes(file));
            }
        }
        return classes;
    }

    private Path jar(String name, Map<String, byte[]> classes, Map<String, String> texts) throws IOException {
        Map<String, byte[]> entries = new TreeMap<>(classes);
        texts.forEach((path, text) -> entries.put(path, text.getBytes(StandardCharsets.UTF_8)));
        Path jar = folder.resolve(name);
        Files.createDirectories(jar.getParent());
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                out.putNextEntry(new ZipEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
        return jar;
    }

    private Map<String, byte[]> withLibrary(String version) throws IOException {
        String library = "package lib; public class L { public static String name() { return \"" + version + "\"; } }";
        return compile(Map.of("M.java", model("lib.L.name()", ""), "L.java", library));
    }

    @Test
    void twoPluginsMayCarryTwoVersionsOfOneLibrary() throws IOException {
        Map<String, byte[]> second = withLibrary("two");
        jar("two/library.jar", Map.of("lib/L.class", second.remove("lib/L.class")), Map.of());
        jar("two/plugin.jar", second, Map.of(SERVICE, "p.M"));
        Plugins plugins = load(jar("one.jar", withLibrary("one"), Map.of(SERVICE, "p.M")), folder.resolve("two"));
        assertThat(plugins.faults()).isEmpty();
        assertThat(plugins.names(ModelProvider.class)).containsExactly("one", "toy", "two");
    }

    @Test
    void aModularJarNeedsNoServicesFile() throws IOException {
        String descriptor = "module m { requires io.mcmc.api; provides io.mcmc.api.ModelProvider with p.M; }";
        Path jar = jar(
                "m.jar", compile(Map.of("M.java", model("\"modular\"", ""), "module-info.java", descriptor)), Map.of());
        Plugins plugins = load(jar);
        assertThat(plugins.model("modular").plugin().getClass().getModule().getName())
                .isEqualTo("m");
        assertThat(Mcmc.create()
                        .withPlugins(plugins)
                        .fit("modular")
                        .seed(1)
                        .run()
                        .convergence()
                        .converged())
                .isTrue();
    }

    @Test
    void eachBrokenPluginIsNamedAndTheRestWork() throws IOException {
        Map<String, byte[]> good = withLibrary("good");
        Map<String, String> declared = Map.of(SERVICE, "p.M");
        byte[] whole = Files.readAllBytes(jar("all/good.jar", good, declared));
        Files.write(folder.resolve("all/torn.jar"), Arrays.copyOf(whole, whole.length / 2));
        jar("all/needy.jar", Map.of("p/M.class", good.get("p/M.class")), declared);
        jar(
                "all/throws.jar",
                compile(Map.of("M.java", model("\"t\"", "throw new IllegalStateException(\"boom\");"))),
                declared);
        jar(
                "all/later.jar",
                good,
                Map.of(SERVICE, "p.M", "META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nMcmc-Version: 99.0.0\n"));
        byte[] future = good.get("p/M.class").clone();
        future[7] = 120;
        jar("all/future.jar", Map.of("p/M.class", future), declared);
        Files.writeString(folder.resolve("all/Bad.java"), "public class Bad { int x = \"\"; }");

        Plugins plugins = load(folder.resolve("all"));
        assertThat(plugins.names(ModelProvider.class)).containsExactly("good", "toy");
        String faults = plugins.faults().toString();
        assertThat(faults)
                .contains(
                        "torn.jar: it is not a whole jar",
                        "needy.jar: it needs lib.L",
                        "later.jar: it was built for mcmc 99.0.0")
                .contains("future.jar: it was built for a later Java", "Bad.java:1: error: incompatible types")
                .containsPattern("throws.jar: .*boom");
    }

    @Test
    void aNameThatTwoPluginsClaimGivesBothFiles() throws IOException {
        Map<String, byte[]> classes = withLibrary("twin");
        Plugins plugins =
                load(jar("a.jar", classes, Map.of(SERVICE, "p.M")), jar("b.jar", classes, Map.of(SERVICE, "p.M")));
        assertThatThrownBy(() -> plugins.model("twin")).hasMessageContainingAll("a.jar", "b.jar");
        assertThat(plugins.clashes()).hasSize(1);
        assertThat(plugins.model("toy").origin().isBuiltIn()).isTrue();
    }

    @Test
    void aSourceFileIsCompiledOnceAndResumeNoticesAChange() throws IOException {
        Path source = Files.writeString(folder.resolve("M.java"), model("\"mine\"", ""));
        Path run = folder.resolve("run");
        Map<String, List<String>> longer = Map.of("draws", List.of("40"));
        Mcmc.create().withPlugins(load(source)).fit("mine").draws(20).out(run).run();
        home().add(source, false);
        assertThat(Mcmc.create().withPlugins(load()).resume(run, longer).draws().length(0))
                .isEqualTo(40);
        assertThat(home().compiled().toFile().list()).hasSize(1);

        home().remove("mine");
        assertThatThrownBy(() -> Mcmc.create().withPlugins(load()).resume(run, longer))
                .hasMessageContaining("--plugin");
        Files.writeString(source, model("\"mine\"", "// changed\n"));
        assertThatThrownBy(() -> Mcmc.create().withPlugins(load(source)).resume(run, longer))
                .hasMessageContaining("checksum");
    }
}
