package io.mcmc.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Table;
import io.mcmc.core.store.GroupOutcome;
import io.mcmc.core.table.Tables;
import io.mcmc.diagnostics.QuantitySummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManyFitsTest {
    private final Mcmc mcmc = Mcmc.create();

    @TempDir
    Path folder;

    private static Fit byGroup(Mcmc mcmc, String labels, double... y) {
        Table table = Tables.builder()
                .text("stock", labels.split(" ", -1))
                .numbers("y", y)
                .build();
        return Toy.fit(mcmc).data(table).option("by", "stock").minEss(200);
    }

    private static Fit stocks(Mcmc mcmc) {
        return byGroup(mcmc, "cod hake cod =ling hake", 1, 10, 3, 5, 20);
    }

    @Test
    void aGroupThatFailsIsListedAndTheOthersStand() throws IOException {
        GroupedRun run = stocks(mcmc).out(folder).runGroups();
        assertThat(run.labels()).containsExactly("=ling", "cod", "hake");
        assertThat(run.outcome(0))
                .isEqualTo(new GroupOutcome("=ling", GroupOutcome.Status.FAILED, "One row is too few.", List.of()));
        assertThat(run.outcome(2).status()).isEqualTo(GroupOutcome.Status.CONVERGED);
        assertThat(run.outcome(2).quantities()).isEqualTo(run.run(2).summary().quantities());
        QuantitySummary hake = run.outcome(2).quantities().get(0);
        assertThat(hake.mean()).isCloseTo(15, within(4.5 * hake.mcse()));
        assertThat(Files.readAllLines(folder.resolve("summary.csv")))
                .hasSize(8)
                .element(1)
                .asString()
                .startsWith("'=ling,,NA");

        Toy.fit(mcmc).draws(20).out(Destination.folder(folder, true)).run();
        assertThat(folder.resolve("groups")).doesNotExist();
    }

    @Test
    void labelsKeepTheirSpelling() throws IOException {
        GroupedRun run = byGroup(mcmc, "-1 1.1 1.10 -1 1.1 1.10", 1, 2, 3, 4, 5, 6)
                .out(folder)
                .runGroups();
        assertThat(run.labels()).containsExactly("-1", "1.1", "1.10");
        assertThat(Files.readAllLines(folder.resolve("summary.csv")).get(1)).startsWith("-1,");
    }

    @Test
    void aGroupsDrawsDependOnItsLabelAndNotOnTheOtherGroups() {
        GroupedRun all = stocks(mcmc).out(folder.resolve("all")).runGroups();
        GroupedRun two = byGroup(mcmc.withThreads(1), "hake hake ray ray", 10, 20, 10, 20)
                .out(folder.resolve("two"))
                .runGroups();
        assertThat(Toy.csv(two.run(0))).isEqualTo(Toy.csv(all.run(2))).isNotEqualTo(Toy.csv(two.run(1)));
    }

    @Test
    void resumeFinishesTheGroupsThatAreLeftAndExtendsThemAll() {
        stocks(mcmc).out(folder.resolve("whole")).runGroups();
        Path path = folder.resolve("broken");
        assertThat(stocks(Toy.stoppingAt(2).withThreads(1))
                        .out(path)
                        .runGroups()
                        .outcome(2)
                        .status())
                .isEqualTo(GroupOutcome.Status.UNFINISHED);
        mcmc.resumeGroups(path, Map.of());
        assertThat(path.resolve("summary.csv")).hasSameTextualContentAs(folder.resolve("whole/summary.csv"));
        GroupedRun longer = mcmc.resumeGroups(path, Map.of("min-ess", List.of("900")));
        assertThat(longer.outcome(1).quantities())
                .isNotEmpty()
                .allMatch(each -> each.mixing().ess() >= 900);
    }

    @Test
    void whatEveryGroupRefusesIsBadInput() {
        assertThatThrownBy(stocks(mcmc).prior("weak").out(folder)::runGroups)
                .hasMessageContaining("No group can be fitted");
        assertThatThrownBy(byGroup(mcmc, "a NA", 1, 2).out(folder)::runGroups)
                .hasMessageContaining("row 2: 'stock' is missing");
        assertThat(folder).isEmptyDirectory();
    }

    private Run part(String ids, UnaryOperator<Fit> change) {
        Fit fit = Toy.fit(mcmc).draws(300).option("chain-ids", ids);
        return change.apply(fit)
                .out(Destination.numbered(folder.resolve("part")))
                .run();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "faulty"})
    void mergedPartsAreTheRunOfOneMachineAndCanBeExtended(String quirk) {
        List<Run> parts = Stream.of("4", "1", "3", "2")
                .map(ids -> part(ids, fit -> fit.option("quirk", quirk)))
                .toList();
        assertThat(parts.stream().map(part -> part.state().sampler()).distinct())
                .hasSize(quirk.isEmpty() ? 1 : 2);
        Path path = folder.resolve("merged");
        Run merged = mcmc.merge(parts, Destination.folder(path, false));
        assertThat(Toy.csv(merged))
                .isEqualTo(
                        Toy.csv(Toy.fit(mcmc).option("quirk", quirk).draws(300).run()));
        assertThat(Toy.csv(mcmc.resume(path, Map.of("draws", List.of("500")))))
                .isEqualTo(
                        Toy.csv(Toy.fit(mcmc).option("quirk", quirk).draws(500).run()));
    }

    @Test
    void mergeRefusesPartsThatDoNotBelongTogether() {
        Run first = part("1-2", fit -> fit);
        Map<String, Run> others = Map.of(
                "--seed", part("3,4", fit -> fit.seed(6)),
                "their data",
                        part(
                                "3,4",
                                fit -> fit.data(
                                        Tables.builder().numbers("y", 1, 2, 7).build())),
                "Chain 2 is in both", part("2-4", fit -> fit),
                "no part holds 4", part("3", fit -> fit),
                "whole run", Toy.fit(mcmc).draws(300).run());
        others.forEach((message, other) -> assertThatThrownBy(
                        () -> mcmc.merge(List.of(first, other), Destination.folder(folder.resolve("merged"), false)))
                .hasMessageContaining(message));
        assertThatThrownBy(() -> mcmc.merge(
                        List.of(first, part("3-4", fit -> fit)),
                        Destination.folder(first.folder().orElseThrow(), true)))
                .hasMessageContaining("one of the parts");
    }
}
