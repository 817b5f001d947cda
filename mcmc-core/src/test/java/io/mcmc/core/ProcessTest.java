package io.mcmc.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.core.chain.ChainFailure;
import io.mcmc.core.store.RunLock;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A fit among other threads and processes. */
class ProcessTest {
    @TempDir
    Path folder;

    /** Exits 0 if it can lock the file. */
    static final class Rival {
        public static void main(String[] arguments) throws IOException {
            try (FileChannel channel = FileChannel.open(Path.of(arguments[0]), StandardOpenOption.WRITE)) {
                System.exit(channel.tryLock() == null ? 7 : 0);
            }
        }
    }

    private int rival(Path run) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Rival.class.getName(),
                        run.resolve("run.lock").toString())
                .start()
                .waitFor();
    }

    @Test
    void aRefusedLockLeavesTheRealOneHeld() throws IOException, InterruptedException {
        Path run = folder.resolve("run");
        try (RunLock lock = RunLock.acquire(run)) {
            Path link = Files.createSymbolicLink(folder.resolve("link"), lock.folder());
            assertThatThrownBy(() -> RunLock.acquire(link)).hasMessageContaining("locked");
            assertThat(rival(run)).isEqualTo(7);
        }
        assertThat(rival(run)).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void anInterruptStopsAFitAndLeavesItResumable(int threads) {
        Thread caller = Thread.currentThread();
        AtomicInteger reports = new AtomicInteger();
        Mcmc interrupting = Mcmc.create().withThreads(threads).withMonitor((stage, share) -> {
            if (reports.incrementAndGet() == 40) {
                caller.interrupt();
            }
        });
        try {
            assertThatThrownBy(Toy.fit(interrupting).draws(20_000).out(folder)::run)
                    .isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(Mcmc.create().open(folder).isFinished()).isFalse();
        assertThat(Toy.csv(Mcmc.create().resume(folder)))
                .isEqualTo(Toy.csv(Toy.fit(Mcmc.create()).draws(20_000).run()));
    }

    @Test
    void aModelThatThrowsIsReportedWithItsChain() {
        assertThatThrownBy(Toy.fit(Mcmc.create().withThreads(1))
                        .option("quirk", "throws")
                        .option("chain-ids", 3)
                        .draws(9)::run)
                .satisfies(failure -> assertThat(ChainFailure.explain(failure))
                        .isEqualTo(" in chain 3, at draw 7: java.lang.IllegalStateException: No rate, caused by"
                                + " java.lang.ArithmeticException: zero"));
    }
}
