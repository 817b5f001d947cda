package io.mcmc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs that version 0.1.0 stored, which every later version must open. Never write these fixtures again. */
class StoredFormatTest {
    private static final Path RUNS = Path.of("src", "test", "resources", "format-1");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "conjugate",
                "density",
                "linear",
                "multilevel",
                "change",
                "stock",
                "capture",
                "irt",
                "factor",
                "ecological"
            })
    void aRunGivesItsDrawsAndItsModel(String name, @TempDir Path folder) throws IOException {
        assertThat(Outcome.of(folder, "export " + RUNS + "/" + name).done())
                .isEqualTo(Files.readString(RUNS.resolve(name + ".csv")));
        Run run = Mcmc.create().open(RUNS.resolve(name));
        assertThat(run.isFinished()).isTrue();
        assertThat(run.model().parameters()).isNotEmpty();
    }

    @Test
    void aFitByGroupsGivesItsDraws(@TempDir Path folder) throws IOException {
        assertThat(Outcome.of(folder, "summary " + RUNS + "/groups").out()).contains("woolB");
        assertThat(Outcome.of(folder, "export " + RUNS + "/groups/groups/2").done())
                .isEqualTo(Files.readString(RUNS.resolve("groups.csv")));
    }
}
