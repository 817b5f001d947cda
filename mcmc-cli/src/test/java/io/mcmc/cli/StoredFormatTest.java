package io.mcmc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.core.store.RunFolder;
import io.mcmc.core.store.RunRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs of each format, which every later version must open. Never write these fixtures again. */
class StoredFormatTest {
    private static final Path RUNS = Path.of("src", "test", "resources");

    static Stream<String> runs() {
        String names = "conjugate density linear multilevel change stock capture irt factor ecological";
        return Stream.of("format-1/", "format-2/")
                .flatMap(format -> Stream.of(names.split(" ")).map(name -> format + name));
    }

    @ParameterizedTest
    @MethodSource("runs")
    void aRunGivesItsDrawsAndItsModel(String name, @TempDir Path folder) throws IOException {
        assertThat(Outcome.of(folder, "export " + RUNS + "/" + name).done())
                .isEqualTo(Files.readString(RUNS.resolve(name + ".csv")));
        Run run = Mcmc.create().open(RUNS.resolve(name));
        assertThat(run.isFinished()).isTrue();
        assertThat(run.model().parameters()).isNotEmpty();
    }

    /** Its first draws stay, unless they are aligned anew, and the priors that it recorded stay in force. */
    @ParameterizedTest
    @MethodSource("runs")
    void aRunResumes(String name, @TempDir Path folder) throws IOException {
        Path copy = copy(RUNS.resolve(name), folder.resolve("copy"));
        Run before = Mcmc.create().open(copy);
        double[] first = before.draws().values(0)[0];
        Mcmc.create().resume(copy, Map.of("draws", List.of("10")));

        Run after = Mcmc.create().resume(copy, Map.of("draws", List.of("20")));
        assertThat(after.record()).isEqualTo(before.record());
        assertThat(after.draws().values(0)[0]).hasSize(20);
        if (after.record().kind() != RunRecord.Kind.ALIGNED) {
            assertThat(after.draws().values(0)[0]).startsWith(first);
        }
    }

    @Test
    void aRepeatedRunHasItsOwnPriorsAndSaysThatTheBuildDiffers(@TempDir Path folder) {
        Outcome again = Outcome.of(folder, "fit --config " + RUNS + "/format-1/change --draws 500 --out @again");
        assertThat(again.err()).contains("was made with mcmc 0.1.0");
        assertThat(RunFolder.recordIn(folder.resolve("again")).priors())
                .isEqualTo(RunFolder.recordIn(RUNS.resolve("format-1/change")).priors());
    }

    private static Path copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file).toString()));
            }
        }
        return to;
    }

    @ParameterizedTest
    @ValueSource(strings = {"format-1/groups", "format-2/groups"})
    void aFitByGroupsGivesItsDraws(String name, @TempDir Path folder) throws IOException {
        assertThat(Outcome.of(folder, "summary " + RUNS.resolve(name)).out()).contains("woolB");
        assertThat(Outcome.of(folder, "export " + RUNS.resolve(name) + "/groups/2")
                        .done())
                .isEqualTo(Files.readString(RUNS.resolve(name + ".csv")));
    }
}
