package io.mcmc.core.text;

import io.mcmc.api.ResultTable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Cells of the CSV files that we write. */
public final class Csv {
    private static final String FORMULA_STARTS = "=+-@\t\r";

    /** Signs alone, as in + and -, or a signed number. */
    private static final Pattern INERT =
            Pattern.compile("[-+]++|[-+](?:\\d++[.,]?\\d*+|[.,]\\d++)(?:[eE][-+]?\\d++)?%?");

    private Csv() {}

    /** A label, quoted as RFC 4180 has it. One that a spreadsheet would run as a formula gets a leading apostrophe; a signed number is no formula. Control characters are made {@link Printable}. */
    public static String label(String text) {
        String cell = (isFormula(text) ? "'" : "") + Printable.text(text.replace("\r\n", "\n"));
        for (char special : new char[] {',', ';', '"', '\n', '\r', '\t'}) {
            if (cell.indexOf(special) >= 0) {
                return '"' + cell.replace("\"", "\"\"") + '"';
            }
        }
        return cell;
    }

    private static boolean isFormula(String text) {
        return !text.isEmpty()
                && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0
                && !INERT.matcher(text).matches();
    }

    /** The shortest text that reads back as the same number, in R's spelling where it is not finite. */
    public static String number(double value) {
        if (Double.isFinite(value)) {
            return com.fasterxml.jackson.core.io.NumberOutput.toString(value, true);
        }
        return Double.isNaN(value) ? "NA" : value > 0 ? "Inf" : "-Inf";
    }

    /** Writes a table, with its header. */
    public static void write(ResultTable table, OutputStream out) throws IOException {
        writeRow(table.columns(), out);
        for (List<Object> row : table.rows()) {
            writeRow(row, out);
        }
    }

    /** Writes one line of labels, numbers and truth values. */
    public static void writeRow(List<?> cells, OutputStream out) throws IOException {
        StringJoiner line = new StringJoiner(",", "", "\n");
        for (Object cell : cells) {
            line.add(
                    cell instanceof Double real
                            ? number(real)
                            : cell instanceof String text ? label(text) : cell.toString());
        }
        out.write(line.toString().getBytes(StandardCharsets.UTF_8));
    }
}
