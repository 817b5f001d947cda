package io.mcmc.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Draws;
import io.mcmc.api.Finding;
import io.mcmc.api.InputException;
import io.mcmc.api.Quantity;
import io.mcmc.api.Workers;
import io.mcmc.core.chain.Threads;
import io.mcmc.diagnostics.Convergence;
import io.mcmc.diagnostics.QuantitySummary;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplingTest {
    private final Mcmc mcmc = Mcmc.create();

    @TempDir
    Path folder;

    @Test
    void stopsSoonAfterTheTargetWithTheRightAnswer() {
        Run run = Toy.fit(mcmc).minEss(4000).run();
        assertThat(run.convergence().converged()).isTrue();
        assertThat(run.convergence().smallestEss()).isBetween(4000.0, 5000.0);
        QuantitySummary x = run.summary().get("x[1]");
        assertThat(x.mean()).isCloseTo(3, within(4.5 * x.mcse()));
    }

    @Test
    void findsOneSlowQuantityAmongMany() {
        Run run = Toy.fit(mcmc).option("size", 500).minEss(200).out(folder).run();
        assertThat(mcmc.open(folder).convergence()).isEqualTo(run.convergence());
        assertThat(run.convergence().converged()).isTrue();
        assertThat(run.summary().get("x[499]").mixing().ess()).isBetween(200.0, 700.0);
    }

    @Test
    void oneSeedGivesOneRunOnAnyThreadsInMemoryOrOnDisk() {
        String expected = Toy.csv(Toy.fit(mcmc.withThreads(1)).run());
        assertThat(Toy.csv(Toy.fit(mcmc.withThreads(2)).out(folder).run())).isEqualTo(expected);
        assertThat(Toy.csv(Toy.fit(mcmc.withThreads(7)).run())).isEqualTo(expected);
        assertThat(Toy.csv(Toy.fit(mcmc).seed(6).run())).isNotEqualTo(expected);
    }

    @Test
    void fitsAtTheSameTimeDoNotDisturbEachOther() {
        String[] together = new String[6];
        new Threads(6)
                .forEach(
                        6,
                        i -> together[i] = Toy.csv(Toy.fit(mcmc)
                                .seed(i)
                                .minEss(200)
                                .out(Destination.numbered(folder.resolve("toy")))
                                .run()));
        for (int i = 0; i < together.length; i++) {
            assertThat(together[i])
                    .isEqualTo(Toy.csv(Toy.fit(mcmc).seed(i).minEss(200).run()));
        }
        assertThat(folder.toFile().list()).hasSize(6);
    }

    @ParameterizedTest
    @CsvSource({"quirk,''", "quirk,faulty", "thin,3", "size,250"})
    void aRunThatIsStoppedAgainAndAgainEqualsAnUnbrokenOne(String option, String value) {
        Run unbroken = Toy.fit(mcmc).option(option, value).minEss(150).run();
        Run run = Toy.fit(Toy.stoppingAt(1))
                .option(option, value)
                .minEss(150)
                .out(folder)
                .run();
        int stops = 0;
        for (; !run.isFinished(); stops++) {
            run = Toy.stoppingAt(7 + 13 * stops).resume(folder);
        }
        assertThat(stops).isGreaterThan(3);
        assertThat(Toy.csv(run)).isEqualTo(Toy.csv(unbroken));
    }

    @Test
    void extendingAFixedLengthGivesTheLongerRun() {
        Toy.fit(mcmc).draws(101).option("thin", 2).out(folder).run();
        Run longer = mcmc.resume(folder, Map.of("mcmc", List.of("400")));
        assertThat(longer.draws().length(0)).isEqualTo(200);
        assertThat(Toy.csv(longer))
                .isEqualTo(Toy.csv(Toy.fit(mcmc).draws(400).option("thin", 2).run()));
        assertThat(mcmc.resume(folder, Map.of("min-ess", List.of("900")))
                        .convergence()
                        .smallestEss())
                .isGreaterThan(900);
        assertThatThrownBy(() -> mcmc.resume(folder, Map.of("draws", List.of("10"))))
                .hasMessageContaining("already");
    }

    @Test
    void aFaultHandsOverOrFailsTheRun() {
        Run handed = Toy.fit(mcmc).option("quirk", "faulty").run();
        assertThat(handed.state().sampler()).isEqualTo("walk");
        assertThat(handed.state().handOvers()).containsExactly("walkfaulty: It sticks.");
        assertThat(handed.convergence().converged()).isTrue();

        Convergence hopeless =
                Toy.fit(mcmc).option("quirk", "hopeless").draws(5000).run().convergence();
        assertThat(hopeless.converged()).isFalse();
        assertThat(hopeless.findings()).extracting(Finding::message).containsExactly("It sticks.");
    }

    @Test
    void givesUpEarlyOnlyWhereMoreDrawsCannotHelp() {
        for (String quirk : List.of("apart", "nan", "frozen")) {
            Run run = Toy.fit(mcmc)
                    .option("quirk", quirk)
                    .option("max-draws", 20_000)
                    .run();
            assertThat(run.convergence().converged()).as(quirk).isFalse();
            assertThat(run.state().iterations() == 20_000).as(quirk).isEqualTo(quirk.equals("frozen"));
        }
    }

    @Test
    void selectsAndDerivesByName() {
        Toy.fit(mcmc).draws(50).out(folder).run();
        Run run = mcmc.open(folder);
        Draws draws = run.select(List.of("x", "copy"), List.of("gap=x[1]-x[2]", "up=gap>0"));
        assertThat(draws.quantities())
                .extracting(Quantity::name)
                .containsExactly("x[1]", "x[2]", "copy[1]", "gap", "up");
        assertThat(draws.values(3)[2][7]).isEqualTo(draws.values(2)[2][7] - draws.values(1)[2][7]);
        assertThat(draws.quantities().get(4).kind()).isEqualTo(Quantity.Kind.EVENT);
        assertThatThrownBy(() -> run.select(List.of("nxet"), List.of())).hasMessageContaining("Did you mean 'next'");
        assertThatThrownBy(() -> run.select(List.of(), List.of("bad=log(-next^2)")))
                .hasMessageContaining("NaN");
        assertThatThrownBy(run::evidence).hasMessageContaining("improper");
    }

    @ParameterizedTest
    @CsvSource({
        "prior,x=normal(0;1),takes no prior",
        "prior,weak,has no --prior weak",
        "prior-only,true,cannot sample its prior",
        "reference,z=a,'z'",
        "sampler,wlak,'walk'",
        "sise,3,'--size'",
        "draws,2000000000,more than a run can store",
        "chain-ids,1,needs --draws"
    })
    void refusesWhatWouldBeIgnoredOrCannotBeDone(String option, String value, String message) {
        assertThatThrownBy(Toy.fit(mcmc).option(option, value).out(folder.resolve("run"))::run)
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void threadsKeepToTheirLimitWhenNestedAndRethrowTheFirstFailure() {
        Workers workers = new Threads(3);
        AtomicInteger busy = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        AtomicInteger calls = new AtomicInteger();
        workers.forEach(
                7,
                outer -> workers.forEach(30, inner -> {
                    most.accumulateAndGet(busy.incrementAndGet(), Math::max);
                    java.util.concurrent.locks.LockSupport.parkNanos(50_000);
                    calls.incrementAndGet();
                    busy.decrementAndGet();
                }));
        assertThat(calls).hasValue(210);
        assertThat(most).hasValueBetween(2, 3);
        assertThatThrownBy(() -> workers.forEach(9, i -> {
                    throw new IllegalStateException("task " + i);
                }))
                .hasMessage("task 0");
    }
}
