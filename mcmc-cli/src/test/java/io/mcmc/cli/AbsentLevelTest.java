package io.mcmc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fits by groups, where the site north has the responses 1 to 3, south lacks 1, and west lacks 2. */
class AbsentLevelTest {
    private static final String FIT = " --data @d.csv --formula y~1 --by site --seed 1 --min-ess 400 --out @run";

    @TempDir
    Path folder;

    @BeforeEach
    void write() throws IOException {
        Files.writeString(
                folder.resolve("d.csv"),
                "site,y\n" + "north,1\nnorth,2\nnorth,3\nsouth,2\nsouth,3\nwest,1\nwest,3\n".repeat(8));
    }

    @Test
    void aGroupIsFittedWithoutTheAlternativesThatItLacks() {
        String table =
                Outcome.of(folder, "fit multinomial-logit --baseline 3" + FIT).done();
        assertThat(table).contains("(Intercept)[1]", "(Intercept)[2]").doesNotContain("(Intercept)[3]");
    }

    @Test
    void aGroupThatLacksTheBaselineGetsNoOther() {
        Outcome outcome = Outcome.of(folder, "fit multinomial-logit" + FIT);
        assertThat(outcome.out() + outcome.err()).contains("south", "chose the baseline, 1");
    }

    @Test
    void anOrderedLevelThatNoRowHasIsNamed() {
        Outcome outcome = Outcome.of(folder, "fit ordered-probit" + FIT);
        assertThat(outcome.out() + outcome.err()).contains("y = '1'", "y = '2'");
    }
}
