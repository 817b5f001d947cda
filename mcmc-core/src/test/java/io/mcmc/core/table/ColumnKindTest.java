package io.mcmc.core.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.api.Column;
import io.mcmc.api.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColumnKindTest {
    @Test
    void aStoredGroupKeepsTheKindOfTheWholeColumn(@TempDir Path folder) throws IOException {
        Table whole = Tables.builder()
                .text("stock", "a", "a", "b", "b", "b")
                .text("gear", "1", "2", "net", "line", "trap")
                .build();
        Table group = new Partition(whole, "stock").table(0);
        Tables.write(group, folder.resolve("table"));

        for (Table copy : List.of(Tables.open(folder.resolve("table")), Tables.fromBytes(Tables.toBytes(group)))) {
            assertThat(copy.column("gear").isNumeric()).isFalse();
            assertThat(Tables.haveSameCells(copy, group)).isTrue();
        }
    }

    @Test
    void categoriesMayLookLikeNumbers() {
        Column gear = Tables.builder().categories("gear", "2", "1", "2").build().column("gear");

        assertThat(gear.isNumeric()).isFalse();
        assertThat(gear.factor().levels()).containsExactly("1", "2");
    }
}
