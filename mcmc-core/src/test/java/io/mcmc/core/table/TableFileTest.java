package io.mcmc.core.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableFileTest {
    private final Table table = Csv.read("Title\nid,x,g,unused\n007,1.50,\u00e9,1\n\n8,NA,b,2\n9,1e-300,,3\n");

    @Test
    void aStoredTableComesBackWhole(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("data");
        Tables.write(Tables.select(table, Set.of("g", "x", "id")), file);
        Table stored = Tables.open(file);

        assertThat(Csv.contents(stored)).isEqualTo(Csv.contents(table).subList(0, 3));
        for (String name : stored.names()) {
            assertThat(Csv.cells(stored, name)).isEqualTo(Csv.cells(table, name));
        }
        assertThat(stored.locate(1)).isEqualTo(table.locate(1));
        assertThat(Tables.remarks(stored)).isEqualTo(Tables.remarks(table)).isNotEmpty();
    }

    @Test
    void anyChangedByteOrLostEndIsRefused(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("data");
        Tables.write(table, file);
        byte[] whole = Files.readAllBytes(file);
        for (int at = 0; at < whole.length; at += 3) {
            byte[] changed = whole.clone();
            changed[at] ^= 0x40;
            for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, at))) {
                Files.write(file, damaged);
                assertThatThrownBy(() -> Tables.open(file)).hasMessageContaining("damaged");
            }
        }
    }
}
