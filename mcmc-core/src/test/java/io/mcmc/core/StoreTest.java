package io.mcmc.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.InputException;
import io.mcmc.core.store.RunLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    private final Mcmc mcmc = Mcmc.create();

    @TempDir
    Path folder;

    @Test
    void noDamageIsEverReadAsAWholeRun() throws IOException {
        Toy.fit(mcmc).draws(20).out(folder).run();
        SplittableRandom random = new SplittableRandom(1);
        for (String name : List.of("run.json", "checkpoint.bin", "data.bin", "chain-1.draws", "chain-4.draws")) {
            byte[] whole = Files.readAllBytes(folder.resolve(name));
            for (int trial = 0; trial < 60; trial++) {
                int at = random.nextInt(whole.length);
                byte[] damaged = Arrays.copyOf(whole, trial % 3 == 0 ? at : whole.length);
                if (at < damaged.length) {
                    damaged[at] ^= (byte) (1 << random.nextInt(8));
                }
                Files.write(folder.resolve(name), damaged);
                assertThatThrownBy(() -> {
                            Toy.csv(mcmc.open(folder));
                            mcmc.open(folder).model();
                        })
                        .as("%s at %d", name, at)
                        .isInstanceOf(InputException.class);
            }
            Files.write(folder.resolve(name), whole);
        }
        Files.copy(
                folder.resolve("chain-1.draws"), folder.resolve("chain-2.draws"), StandardCopyOption.REPLACE_EXISTING);
        assertThatThrownBy(() -> mcmc.open(folder).summary()).hasMessageContaining("chain-2.draws fails its checksum");
    }

    @Test
    void whatAKillLeavesBeyondTheCheckpointIsDropped() throws IOException {
        Toy.fit(Toy.stoppingAt(90)).out(folder).run();
        Files.write(
                folder.resolve("chain-1.draws"), new byte[77], StandardOpenOption.APPEND, StandardOpenOption.CREATE);
        Files.write(folder.resolve("pending.tmp"), new byte[3]);
        assertThat(Toy.csv(mcmc.resume(folder))).isEqualTo(Toy.csv(Toy.fit(mcmc).run()));
    }

    @Test
    void aRunIsReplacedOnlyOnRequestAndOtherFilesNever() throws IOException {
        Toy.fit(mcmc).draws(20).option("chains", 6).out(folder).run();
        assertThat(folder.resolve("scores.csv")).hasContent("label,n\n'=1+1,20");
        Path notes = Files.writeString(folder.resolve("notes.csv"), "mine");
        assertThatThrownBy(Toy.fit(mcmc).out(folder)::run).hasMessageContaining("--force");
        assertThatThrownBy(Toy.fit(mcmc).prior("weak").out(Destination.folder(folder, true))::run)
                .isInstanceOf(InputException.class);
        assertThat(mcmc.open(folder).draws().chains()).isEqualTo(6);

        Toy.fit(mcmc).draws(30).out(Destination.folder(folder, true)).run();
        assertThat(notes).hasContent("mine");
        assertThat(folder.resolve("chain-5.draws")).doesNotExist();

        Path other = Files.createDirectory(folder.resolve("other"));
        Files.writeString(other.resolve("run.json"), "someone else's");
        assertThatThrownBy(Toy.fit(mcmc).out(Destination.folder(other, true))::run)
                .hasMessageContaining("not a run");
    }

    @Test
    void aLockedRunCanBeReadButNotWritten() {
        Toy.fit(mcmc).draws(20).out(folder).run();
        try (RunLock lock = RunLock.acquire(folder)) {
            assertThat(mcmc.open(lock.folder()).draws().length(0)).isEqualTo(20);
            assertThatThrownBy(() -> mcmc.resume(folder)).hasMessageContaining("locked");
            assertThatThrownBy(Toy.fit(mcmc).out(Destination.folder(folder, true))::run)
                    .hasMessageContaining("locked");
        }
    }

    @Test
    void aLaterFormatIsNamed() throws IOException {
        Toy.fit(mcmc).draws(20).out(folder).run();
        Path record = folder.resolve("run.json");
        Files.writeString(record, Files.readString(record).replace("\"format\": 2", "\"format\": 3"));
        assertThatThrownBy(() -> mcmc.open(folder)).hasMessageContaining("run format 3");
    }
}
