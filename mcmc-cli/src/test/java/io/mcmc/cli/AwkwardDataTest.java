package io.mcmc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.core.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Locales, labels and magnitudes that must not change an answer. */
class AwkwardDataTest {
    private static final double[] Y = {1.5, 2.25, 3, 4.5, 2, 3.5, 5, 7.25};

    @TempDir
    Path folder;

    @Test
    void outputIsTheSameInEveryLocale() throws IOException {
        Files.writeString(folder.resolve("d.csv"), "Iı,群\n1.5,é\n2,é\n3.5,日本\n4,日本\n2,é\n3,日本\n5,é\n7,日本\n");
        Locale usual = Locale.getDefault();
        String expected = everything();
        assertThat(expected).contains("群日本");
        try {
            for (String tag : List.of("tr-TR", "ar-EG")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertThat(everything()).isEqualTo(expected);
            }
        } finally {
            Locale.setDefault(usual);
        }
    }

    /** Version 0.1.0 fitted x ~ day + factor(plot) to four dates, and to plots 1.1, 1.10, 2.50 and 3.0. */
    @Test
    void aRunOfFormat1KeepsItsDatesAsLevelsAndItsLabelsAsValues() {
        String loo = Outcome.of(folder, "loo src/test/resources/format-1-labels --json")
                .out();
        assertThat(loo).contains("-57.8617316");
    }

    @Test
    void groupsTellOfDroppedRowsAndAbsentBaselines() throws IOException {
        StringBuilder rows = new StringBuilder("site,dose,y\n");
        for (int row = 0; row < 48; row++) {
            boolean north = row < 24;
            char dose = (char) (north ? 'a' + row % 3 : 'b' + row % 2);
            rows.append((north ? "north," : "south,") + dose + "," + (row < 2 ? -99 : Y[row % 7]) + "\n");
        }
        Files.writeString(folder.resolve("d.csv"), rows);
        Outcome.of(folder, "fit linear --data @d.csv --formula y~dose --missing -99 --by site --seed 1 --out @run")
                .done();
        assertThat(Outcome.of(folder, "summary @run").done())
                .contains("Group 'north': Dropped 2 of 24 rows", "Group 'south': No row has 'a'", "dosec vs b");
        assertThat(Files.readString(folder.resolve("run/summary.csv")))
                .contains("north,dosec,", "Dropped 2")
                .doesNotContain("south,dosec,", "south,(Intercept),");
    }

    private String everything() {
        Outcome.of(folder, "fit linear --data @d.csv --formula Iı~群 --seed 1 --force --out @run")
                .done();
        StringBuilder text = new StringBuilder();
        for (String command : List.of("summary", "diagnose", "export", "effects")) {
            text.append(Outcome.of(folder, command + " @run").done());
        }
        return text.toString();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e150, 1e-150})
    void aVarianceWhoseSquareCannotBeHeldIsSummarisedAndDiagnosed(double unit) {
        Run plain = normal(1, "plain");
        Run scaled = normal(unit, "scaled");
        assertThat(scaled.summary().get("sigma2").sd() / (unit * unit))
                .isCloseTo(plain.summary().get("sigma2").sd(), withinPercentage(1e-6));
        assertThat(scaled.summary().get("sigma2").mcse() / (unit * unit))
                .isCloseTo(plain.summary().get("sigma2").mcse(), withinPercentage(1e-6));
        assertThat(nulls("scaled")).isEqualTo(nulls("plain"));
    }

    private Run normal(double unit, String name) {
        return Mcmc.create()
                .fit("normal")
                .data(Tables.builder()
                        .numbers("y", Arrays.stream(Y).map(y -> y * unit).toArray())
                        .build())
                .option("y", "y")
                .draws(500)
                .seed(1)
                .out(folder.resolve(name))
                .run();
    }

    private long nulls(String run) {
        return Outcome.of(folder, "diagnose --json @" + run)
                .done()
                .lines()
                .filter(line -> line.contains("null"))
                .count();
    }

    @Test
    void aResponseTooLargeForTheSvdSamplerIsRefused() throws IOException {
        Files.writeString(folder.resolve("d.csv"), "y,x\n1e149,1\n4e149,2\n2e149,3\n9e149,4\n");
        Outcome outcome = Outcome.of(folder, "fit svd-regression --data @d.csv --formula y~x --out @run");
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("Rescale");
    }
}
