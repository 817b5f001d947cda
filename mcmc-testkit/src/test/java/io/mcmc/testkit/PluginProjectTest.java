package io.mcmc.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.core.plugin.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginProjectTest {
    @Test
    void onlyTheRunningBuildCountsAsInstalled(@TempDir Path folder) throws IOException {
        String file = "mcmc-api-" + Host.VERSION + ".jar";
        List<Path> running = List.of(Files.writeString(folder.resolve(file), "this build"), folder.resolve("asm.jar"));
        Path place = Files.createDirectories(folder.resolve("io/mcmc/mcmc-api/" + Host.VERSION));
        assertThat(PluginProject.areInstalled(running, folder)).isFalse();
        Files.writeString(place.resolve(file), "some build");
        assertThat(PluginProject.areInstalled(running, folder)).isFalse();
        Files.writeString(place.resolve(file), "this build");
        assertThat(PluginProject.areInstalled(running, folder)).isTrue();
    }
}
