package io.mcmc.core.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.Design;
import io.mcmc.api.Table;
import io.mcmc.core.table.Csv;
import io.mcmc.core.table.Tables;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdiomsTest {
    private static Design design(String rows, String formula) {
        return new Fixture(rows, Map.of()).data.design(formula);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            I(k %in% c(2, 9)) | I(k %in% c(2, 9))TRUE | 0 1 0 1 1 1
            I(!x %in% 1:4) | I(!x %in% 1:4)TRUE | 0 0 0 1 1 1
            I(f %in% c("a", "c")) | I(f %in% c("a", "c"))TRUE | 1 0 1 1 0 1
            I(flag == T) | I(flag == T)TRUE | 1 0 1 0 0 1
            as.numeric(g == "u") | as.numeric(g == "u") | 1 0 1 0 1 0
            as.numeric(as.factor(k)) | as.numeric(as.factor(k)) | 3 2 3 2 1 1
            scale(x, center = F, scale = F) | scale(x, center = F, scale = F) | 1 2 4 7 11 12
            factor(g, levels = c("v", "u")) | factor(g, levels = c("v", "u"))u | 1 0 1 0 1 0
            poly(x, z, degree = 2, raw = T) | poly(x, z, degree = 2, raw = T)1.1 | 2 6 20 49 121 156
            """)
    void aTermHasRsNameAndValues(String term, String name, String values) {
        assertThat(Fixture.column(Fixture.design("y ~ " + term), name))
                .containsExactly(Arrays.stream(values.split(" "))
                        .mapToDouble(Double::parseDouble)
                        .toArray());
    }

    @Test
    void polynomialsOfSeveralColumnsAreProductsOfEachOnes() {
        Design both = Fixture.design("y ~ poly(x, z, degree = 2)");
        Design apart = Fixture.design("y ~ poly(x, 2) * poly(z, 2)");
        assertThat(both.columnNames().stream().skip(1).map(name -> name.substring(name.length() - 3)))
                .containsExactly("1.0", "2.0", "0.1", "1.1", "0.2");
        assertThat(both.column(4)).containsExactly(Fixture.column(apart, "poly(x, 2)1:poly(z, 2)1"));
    }

    @Test
    void datesAreDaysInFittingAndInPrediction() {
        String rows = "y,day\n1,13/01/2024\n2,02/02/2024\n";
        Design design = design(rows, "y ~ day + I(day > '2024-01-31')");
        double first = (double) LocalDate.of(2024, 1, 13).toEpochDay();
        assertThat(design.column(1)).containsExactly(first, first + 20);
        assertThat(design.column(2)).containsExactly(0, 1);
        assertThat(design.applyTo(Csv.read("day\n03/02/2024\n")).column(1)).containsExactly(first + 21);
        assertThat(design.applyTo(Csv.read("day\n2024-01-14\n")).column(1)).containsExactly(first + 1);
        assertThatThrownBy(() -> design.applyTo(Csv.read("day\n2024\n"))).hasMessageContaining("not a date");
        assertThat(design(rows, "y ~ factor(day)").columnNames()).endsWith("factor(day)02/02/2024");
        assertThatThrownBy(() -> design("y,day\n1,01/02/2024\n2,01/03/2024\n", "y ~ day"))
                .hasMessageContaining("ambiguous");
    }

    @Test
    void theCodesOfTheFittedFileAreMissingInNewRows() {
        Table stored = Tables.fromBytes(Tables.toBytes(Csv.read("y,x\n1,2\n2,3\n", "missing", "-999")));
        Design design = new ModelData(stored, Map.of(), note -> {}).design("y ~ x");
        assertThat(design.applyTo(Csv.read("x\n-999\n5\n")).column(1)).containsExactly(5);
    }

    @Test
    void newRowsFindTheirLabels() {
        Design plots = design("y,plot\n1,1.1\n2,1.2\n3,2.50\n", "y ~ (1 | plot)");
        assertThat(plots.applyTo(Csv.read("plot\n1.10\n2.5\n1.2\n"))
                        .groupTerms()
                        .get(0)
                        .levels()
                        .codes())
                .containsExactly(3, 2, 1);
    }
}
