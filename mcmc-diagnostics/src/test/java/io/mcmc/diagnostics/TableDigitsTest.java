package io.mcmc.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.api.ResultTable;
import io.mcmc.diagnostics.text.TableDigits;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableDigitsTest {
    private static final double NOISE = Math.PI * 1e-8;

    private static String row(String columns, Object... cells) {
        ResultTable table = new ResultTable("t", "", List.of(columns.split(" ")), List.of(List.of(cells)));
        return String.join(" ", TableDigits.rows(table, 1).get(0));
    }

    @Test
    void digitsFollowTheSpreadWhateverTheSize() {
        assertThat(row("mean sd lower upper", 7e6 + 0.12345, 0.0312, 7e6 + 0.0623, 7e6 + 0.1846))
                .isEqualTo("7000000.123 0.031 7000000.062 7000000.185");
        assertThat(row("estimate se", -612.3456, 31.2)).isEqualTo("-612 31");
        assertThat(row("year N q2.5 q97.5", 2031, 1.23456, 0.61234, 2.12345)).isEqualTo("2031 1.23 0.61 2.12");
    }

    @Test
    void eachIntervalHasItsOwnSpreadAndCountsStayWhole() {
        assertThat(row("mean mean_lower mean_upper median lower upper", 5.12345, 5.01234, 5.23456, 5.0, 1.0, 9.0))
                .isEqualTo("5.123 5.012 5.235 5 1 9");
    }

    @Test
    void aTypedNumberKeepsItsDigitsAndAComputedOneDoesNot() {
        assertThat(row("x ess probability q2.5 q97.5", 2015.25, 1264.3 + NOISE, 0.53 + NOISE, 1898.0, 1900.0))
                .isEqualTo("2015.25 1264 0.5300 1898 1900");
    }
}
