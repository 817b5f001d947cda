package io.mcmc.core.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.Design;
import io.mcmc.api.Table;
import io.mcmc.core.table.Csv;
import io.mcmc.core.table.Partition;
import io.mcmc.core.table.Tables;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The designs of a table's groups, each built a second time from the columns that a run would store. */
class GroupDesignTest {
    private static final Table ROWS = Csv.read("""
            site,y,x,f,g,ok,day
            n,1,1,a,u,no,13/01/2024
            n,2,2,b,u,yes,14/01/2024
            n,3,4,a,v,yes,15/01/2024
            s,4,7,b,u,Yes,01/02/2024
            s,5,9,c,v,Yes,01/03/2024
            s,6,14,c,u,Yes,01/04/2024
            """);

    private static Design design(int group, String formula, Map<String, String> references) {
        ModelData first = new ModelData(new Partition(ROWS, "site").table(group), references, note -> {});
        first.design(formula).response().get(0).factor();
        Table stored = Tables.fromBytes(Tables.toBytes(first.columnsRead()));
        return new ModelData(stored, references, note -> {}).design(formula);
    }

    @Test
    void whatRestsOnAnAbsentBaselineHasAnotherName() {
        assertThat(design(0, "y ~ f * x", Map.of()).columnNames()).containsExactly("(Intercept)", "fb", "x", "fb:x");
        assertThat(design(1, "y ~ f + x", Map.of()).columnNames()).containsExactly("(Intercept) at fb", "fc vs b", "x");
        assertThat(design(1, "y ~ f * x", Map.of()).columnNames()).contains("x at fb");
        assertThat(design(1, "y ~ 0 + g + f", Map.of()).columnNames())
                .containsExactly("gu at fb", "gv at fb", "fc vs b");
        assertThat(design(1, "y ~ f", Map.of("f", "b")).columnNames()).containsExactly("(Intercept)", "fc");
        assertThat(design(0, "y ~ f", Map.of("f", "c")).columnNames()).containsExactly("(Intercept) at fa", "fb vs a");
        assertThat(design(0, "y ~ I(x > 5)", Map.of()).columnNames()).containsExactly("(Intercept)");
    }

    @Test
    void anEmptyCellHasNoColumnAndNoPrediction() {
        Design design = design(0, "y ~ f * g", Map.of());
        assertThat(design.columnNames()).containsExactly("(Intercept)", "fb", "gv");
        assertThat(design.applyTo(Csv.read("f,g\na,u\n")).columnNames()).isEqualTo(design.columnNames());
        assertThatThrownBy(() -> design.applyTo(Csv.read("f,g\nb,v\n"))).hasMessageContaining("fb:gv");
        assertThat(design(0, "y ~ x + as.numeric(x > 5)", Map.of()).columnNames())
                .containsExactly("(Intercept)", "x");
    }

    @Test
    void aResponseHasTheWholeTablesLevels() {
        var success = design(1, "ok ~ 1", Map.of()).response().get(0).factor();
        assertThat(success.levels()).hasSize(2).startsWith("no");
        assertThat(success.codes()).containsOnly(1);
        assertThat(design(1, "y ~ 1", Map.of()).response().get(0).factor().codes())
                .containsExactly(3, 4, 5);
        var alternatives = design(0, "f ~ 1", Map.of()).response().get(0).factor();
        assertThat(alternatives.levels()).containsExactly("a", "b", "c");
        assertThat(alternatives.withoutAbsentLevels().levels()).containsExactly("a", "b");
    }

    @Test
    void basesAndDatesAreTheWholeTables() {
        String formula = "y ~ poly(x, 2) + scale(log(x)) + I(x - mean(x)) + day + as.numeric(factor(f)) + I(f == 'a')";
        Design whole = new ModelData(ROWS, Map.of(), note -> {}).design(formula);
        Design south = design(1, formula, Map.of());
        assertThat(south.columnNames()).isEqualTo(whole.columnNames().subList(0, 7));
        for (int j = 0; j < south.columnNames().size(); j++) {
            assertThat(south.column(j)).containsExactly(Arrays.copyOfRange(whole.column(j), 3, 6));
        }
    }
}
