package io.mcmc.models.popdyn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Evidence;
import io.mcmc.api.Table;
import io.mcmc.core.Mcmc;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Defaults that differ from those of format 1, and the ways back. */
class DefaultsTest {
    private static final String HISTORIES = "ch 110 101 100 011";

    private static double[] survival(Table table, String options) {
        return Fits.draws(Fits.of("cjs", table, options).run(), "phi");
    }

    @Test
    void aFreqColumnHoldsTheCountsUnlessRefused() {
        Table table = Fits.table(HISTORIES, "Freq 12 3 40 7");
        assertThat(survival(table, "")).isEqualTo(survival(Fits.table(HISTORIES, "n 12 3 40 7"), "--count n"));
        assertThat(survival(table, "--count none")).isEqualTo(survival(Fits.table(HISTORIES), ""));
        Fits.assertRefused(Fits.of("cjs", Fits.table(HISTORIES, "Freq 1 2 3 4", "freq 4 3 2 1"), ""), "--count");
    }

    /** Version 0.1.0 gave this run -86.922, with a standard error of 0.010. */
    @Test
    void aStoredBevertonHoltRunKeepsItsPriors() {
        Evidence evidence = Mcmc.create()
                .open(Path.of("src/test/resources/format-1/beverton-holt"))
                .evidence();
        assertThat(evidence.logMarginalLikelihood())
                .isCloseTo(-86.922, within(4 * Math.hypot(0.01, evidence.standardError())));
    }
}
