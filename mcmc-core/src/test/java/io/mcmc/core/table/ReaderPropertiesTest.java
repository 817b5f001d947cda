package io.mcmc.core.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.api.InputException;
import io.mcmc.api.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class ReaderPropertiesTest {
    @Property(seed = "1", tries = 2000)
    void numbersAreReadAsTheJdkReadsThem(
            @ForAll long digits, @ForAll @IntRange(max = 62) int shift, @ForAll @IntRange(max = 20) int decimals) {
        String text = BigDecimal.valueOf(digits >> shift, decimals).toPlainString();
        assertThat(Csv.read("x,y\n" + text + "," + text + "e-7\n").column("x").numbers())
                .containsExactly(Double.parseDouble(text));
    }

    /** Tables of several blocks, in which an awkward cell hands over from the fast way to the library at any row. */
    @Property(seed = "2", tries = 12)
    void aWrittenTableIsReadBack(@ForAll long seed, @ForAll boolean semicolons, @ForAll boolean crlf) {
        Random random = new Random(seed);
        int rows = 1 + random.nextInt(20_000);
        int awkward = random.nextInt(2 * rows);
        double[] numbers = new double[rows];
        List<String> words = new ArrayList<>();
        String separator = semicolons ? ";" : ",";
        String end = crlf ? "\r\n" : "\n";
        StringBuilder text = new StringBuilder("x" + separator + "g" + end);
        for (int row = 0; row < rows; row++) {
            numbers[row] =
                    random.nextInt(9) == 0 ? Double.NaN : random.nextGaussian() * Math.pow(10, random.nextInt(9));
            words.add(row == awkward ? "a \"b\"\n1" + separator + "2" : "w" + random.nextInt(50) + separator);
            text.append(Double.toString(numbers[row]).replace('.', semicolons ? ',' : '.'))
                    .append(separator + '"' + words.get(row).replace("\"", "\"\"") + '"' + end);
        }
        Table table = Csv.read(text.toString());
        assertThat(Arrays.mismatch(table.column("x").numbers(), numbers)).isEqualTo(-1);
        assertThat(Csv.cells(table, "g")).isEqualTo(words);
        assertThat(table.locate(rows - 1)).endsWith("(line " + (rows + (awkward < rows - 1 ? 2 : 1)) + ")");
    }

    @Property(seed = "3", tries = 3000)
    void anyTextGivesATableOrARefusal(
            @ForAll @StringLength(max = 40) @Chars({'a', 'e', '0', '1', ',', ';', '.', '-', '"', ' ', '\t', '\n', '\r'})
                    String text) {
        try {
            Table table = Csv.read(text);
            for (String name : table.names()) {
                assertThat(table.column(name).verbatimFactor().codes()).hasSize(table.rows());
                assertThat(table.column(name).numbers()).hasSize(table.rows());
            }
        } catch (InputException refusal) {
            assertThat(refusal).hasMessageContaining("t.csv");
        }
    }
}
