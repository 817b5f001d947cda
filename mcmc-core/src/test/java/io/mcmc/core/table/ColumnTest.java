package io.mcmc.core.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.Column;
import io.mcmc.api.Factor;
import io.mcmc.api.InputException;
import io.mcmc.api.Table;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnTest {
    private static Column column(String cells) {
        return Tables.builder().text("x", cells.split(" ")).build().column("x");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"1 2 oops 4", "0 0 oops 1 1", "1 2 <5 <5 <5", "1 2 Inf", "1% 2% 3%", "1 2 1e999", "1 2 None"})
    void aStrayWordLeavesAColumnNumericAndIsRefused(String cells) {
        Column column = column(cells);
        assertThat(column.isNumeric()).isTrue();
        assertThatThrownBy(column::numbers).isInstanceOf(InputException.class).hasMessageContaining("column 'x'");
    }

    @Test
    void theRefusalQuotesTheWordWithItsPlace() {
        assertThatThrownBy(() -> Csv.read("a,b\n1,2\n3,oops\n5,6\n").column("b").numbers())
                .hasMessageStartingWith("t.csv, row 2 (line 3): 'oops' in column 'b'");
    }

    @Test
    void cellsKeepTheirSpelling() {
        String cells = "007 1.10 1.1 1E3 12345678901234567890 12345678901234567891 -0.050";
        Table table = Csv.read("x\n" + cells.replace(' ', '\n') + "\n");
        assertThat(Csv.cells(table, "x")).containsExactly(cells.split(" "));
        assertThat(table.column("x").factor().levels()).hasSize(7);
    }

    @Test
    void levelsAreInNumericOrCodePointOrder() {
        assertThat(column("10 9 NA 2.50 9").factor().levels()).containsExactly("2.50", "9", "10");
        assertThat(column("10 9 NA 2 9.0").factor().codes()).containsExactly(2, 1, Factor.MISSING, 0, 1);
        assertThat(column("b \ud83d\ude00 None \ufb01 Z null").factor().levels())
                .containsExactly("None", "Z", "b", "null", "\ufb01", "\ud83d\ude00");
        assertThat(column("\u00e9 e\u0301").factor().levels()).containsExactly("\u00e9");
    }

    @ParameterizedTest
    @ValueSource(strings = {"male female Male", "male female male.", "01 2 1"})
    void lookalikeLevelsAreRefusedUnlessVerbatim(String cells) {
        assertThatThrownBy(column(cells)::factor).hasMessageContainingAll("row 3", "row 1", "factor(x)");
        assertThat(column(cells).verbatimFactor().levels()).hasSize(3);
    }

    @Test
    void yesAndNoAreTwoLevelsHoweverSpelt() {
        assertThat(column("Yes no TRUE true False").factor().codes()).containsExactly(1, 0, 1, 1, 0);
        assertThat(column("Yes no NA TRUE").numbers()).containsExactly(1, 0, Double.NaN, 1);
        assertThat(column("Yes no").factor().levels()).containsExactly("no", "Yes");
        assertThat(column("TRUE false NA").numbers()).containsExactly(1, 0, Double.NaN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-01-31 2024-02-01",
                "31/01/2024 01/02/2024",
                "1/31/2024 2/1/2024",
                "31.01.2024 1.2.2024",
                "31-Jan-2024 1-FEB-2024",
                "2024-01-31T00:00 2024-02-01T00:00:00"
            })
    void datesArePlacedInTime(String cells) {
        double first = (double) LocalDate.of(2024, 1, 31).toEpochDay();
        assertThat(column(cells).times().orElseThrow()).containsExactly(first, first + 1);
    }

    @Test
    void ambiguousDatesAreRefusedAndOtherTextHasNoTimes() {
        assertThatThrownBy(column("01/02/03 01/03/03")::times).hasMessageContainingAll("'01/02/03'", "ambiguous");
        assertThat(column("early late").times()).isEmpty();
    }

    @Test
    void theBuilderRefusesRaggedRepeatedAndInfiniteColumns() {
        assertThatThrownBy(() -> Tables.builder().numbers("x", 1, 2).integers("y", 1))
                .hasMessageContaining("1 values");
        assertThatThrownBy(() -> Tables.builder().numbers("x", 1).text("x", "a"))
                .hasMessageContaining("repeated");
        assertThatThrownBy(() -> Tables.builder().numbers("x", 1 / 0.0)).hasMessageContaining("infinite");
    }
}
