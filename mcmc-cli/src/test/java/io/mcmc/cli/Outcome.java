package io.mcmc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.cli.frame.Console;
import io.mcmc.cli.frame.Status;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** How a command ended. */
record Outcome(int status, String out, String err) {
    /** Runs a command line in this JVM. In it, {@code @} stands for the folder. */
    static Outcome of(Path folder, String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        List<String> words = io.mcmc.core.request.Arguments.split(line).stream()
                .map(word -> word.replace("@", folder + File.separator))
                .toList();
        Status status = new Cli(
                        new Console(out, err, false),
                        Map.of("MCMC_HOME", folder.resolve("home").toString()))
                .run(words);
        return new Outcome(status.code(), out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    /** The output of a command that must have succeeded. */
    String done() {
        assertThat(status).as(out + err).isZero();
        return out;
    }
}
