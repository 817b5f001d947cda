package io.mcmc.core.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Column;
import java.time.Instant;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    private static Column column(String cells) {
        return Tables.builder().text("t", cells.split(";")).build().column("t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2023Q4;2024q1 | 2023-10-01 | false
            2023-Q4 | 2023-10-01 | false
            Q4 2023 | 2023-10-01 | false
            4Q23 | 2023-10-01 | false
            2023H2 | 2023-07-01 | false
            2023-04;2023-05 | 2023-04-01 | false
            2023M04 | 2023-04-01 | false
            2023m4 | 2023-04-01 | false
            04/2023 | 2023-04-01 | false
            Apr 2023;Sept 2023 | 2023-04-01 | false
            Dec-23;Jan-24 | 2023-12-01 | false
            2023-W07 | 2023-02-13 | false
            1999/00;2000/01 | 1999-01-01 | false
            2010-11;2011-12 | 2010-01-01 | false
            31jan2024 | 2024-01-31 | true
            January 31, 2024 | 2024-01-31 | true
            Wed, 31st Jan 2024 | 2024-01-31 | true
            1/31/24;2/1/24 | 2024-01-31 | true
            """)
    void aLabelStandsAtItsFirstDay(String cells, LocalDate first, boolean date) {
        assertThat(column(cells).times().orElseThrow()).startsWith((double) first.toEpochDay());
        assertThat(column(cells).isDate()).isEqualTo(date);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024-01-31 18:30", "1/31/2024 6:30 PM", "2024-01-31T15:00:00.000-03:30"})
    void aTimeOfDayIsAFraction(String text) {
        assertThat(column(text).times().orElseThrow()[0] * 86_400)
                .isCloseTo((double) Instant.parse("2024-01-31T18:30:00Z").getEpochSecond(), within(1e-3));
    }

    @Test
    void bareMonthsMayPassTheNewYear() {
        assertThat(column("Nov;Dec;Jan;Feb").times().orElseThrow()).isSorted();
        assertThat(column("March;January;February").times().orElseThrow()).containsExactly(59, 0, 31);
        assertThat(column("Jan;Dec;Nov").times().orElseThrow()).containsExactly(0, -31, -61);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Dec;Feb;Nov;Jan", "1.2.10;1.13.10", "Mar;Ann;May", "Jan-05;Jan-12", "A-1-2024"})
    void otherTextHasNoTimes(String cells) {
        assertThat(column(cells).times()).isEmpty();
    }

    @Test
    void aStrayAmongDatesIsRefused() {
        assertThatThrownBy(column("2024-02-28;2024-02-30;2024-03-01")::times)
                .hasMessageContainingAll("row 2", "'2024-02-30'");
    }
}
