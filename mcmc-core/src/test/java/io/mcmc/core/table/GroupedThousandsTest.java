package io.mcmc.core.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroupedThousandsTest {
    @TempDir
    Path folder;

    private Table read(String text) throws IOException {
        return Tables.read(Files.writeString(folder.resolve("stock.csv"), text));
    }

    @Test
    void pointsThatMayGroupThousandsAreRefusedWhateverOtherColumnsShow() throws IOException {
        Table table = read("catch;index\n950;0.85\n2.180;1.125\n12.400;1.3\n");
        assertThat(table.column("index").numbers()).containsExactly(0.85, 1.125, 1.3);
        assertThatThrownBy(table.column("catch")::numbers).hasMessageContainingAll("row 2", "'2.180'", "--decimal");
    }

    @Test
    void aFileThatIsRoundedToThreeDecimalsIsClear() throws IOException {
        Table table = read("catch;index\n2.180;0.850\n12.400;1.300\n");
        assertThat(table.column("catch").numbers()).containsExactly(2.18, 12.4);
    }
}
