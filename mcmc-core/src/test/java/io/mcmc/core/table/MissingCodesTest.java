package io.mcmc.core.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MissingCodesTest {
    /** An accent takes the rows off the fast path. */
    @ParameterizedTest
    @ValueSource(strings = {"ZA", "\u00c5X"})
    void aQuotedNaIsTextOnlyAmongLabels(String label) {
        String text = "iso,y,ok\n\"" + label + "\",\"1\",\"no\"\n\"NA\",\"NA\",\"NA\"\nNA,\"3\",\"yes\"\n";
        Table table = Tables.fromBytes(Tables.toBytes(Csv.read(text)));
        assertThat(table.column("iso").missing().stream()).containsExactly(2);
        assertThat(table.column("iso").factor().levels()).contains("NA");
        assertThat(table.column("y").numbers()).containsExactly(1, Double.NaN, 3);
        assertThat(table.column("ok").numbers()).containsExactly(0, Double.NaN, 1);
        assertThat(Csv.read(text, "missing", "NA").column("iso").missing().stream())
                .containsExactly(1, 2);
    }

    @Test
    void statasCodesAreMissing() {
        assertThat(Csv.contents(Csv.read("x,g\n.a,u\n2,.z\n"))).containsExactly("x[NaN, 2.0]", "g[u, NA]");
    }

    @Test
    void theUsersCodesHoldInOneColumnOrInAll() {
        String text = "age,score\n99,99\n-999.0,refused\n30,4\n";
        assertThat(Csv.contents(Csv.read(text, "missing", "-999,refused")))
                .containsExactly("age[99.0, NaN, 30.0]", "score[99.0, NaN, 4.0]");
        assertThat(Csv.contents(Csv.read(text, "missing", "score=99,refused")))
                .containsExactly("age[99.0, -999.0, 30.0]", "score[NaN, NaN, 4.0]");
        assertThat(Tables.remarks(Csv.read(text, "missing", "scor=99"))).anyMatch(each -> each.contains("no cell"));
    }
}
