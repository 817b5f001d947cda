package io.mcmc.core.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldModifier;
import io.mcmc.api.InputException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of delimited text, however it is quoted, without the empty ones. */
final class CsvRows extends TextRows {
    /** Ends the text with a blank row. If that does not come back as one, a quote left open has swallowed it. */
    static final String END = "\n \n";

    private final String source;
    private final int linesBefore;
    private final Iterator<CsvRecord> records;
    private final Set<Integer> quotedNa = new HashSet<>();
    private int line;

    /** Reads text that ends in {@link #END}, and begins after so many lines of the file. */
    CsvRows(String source, Reader text, char separator, int linesBefore) {
        this.source = source;
        this.linesBefore = linesBefore;
        this.line = linesBefore;
        CsvRecordHandler handler = CsvRecordHandler.builder()
                .fieldModifier(new FieldModifier() {
                    @Override
                    public String modify(long startingLine, int index, boolean quoted, String field) {
                        if (quoted && field.strip().equals(MissingCodes.NA)) {
                            quotedNa.add(index);
                        }
                        return field;
                    }
                })
                .maxFields(Limits.COLUMNS + 1)
                .maxFieldSize(Limits.ROW_CHARACTERS)
                .maxRecordSize(Limits.ROW_CHARACTERS)
                .build();
        this.records = CsvReader.builder()
                .fieldSeparator(separator)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(separator != ' ')
                .maxBufferSize(Limits.ROW_CHARACTERS)
                .build(handler, text)
                .iterator();
    }

    @Override
    @Nullable
    TextRow read() {
        try {
            TextRow next = null;
            while (next == null && records.hasNext()) {
                next = row(records.next());
            }
            return next;
        } catch (CsvParseException malformed) {
            // The library wraps whatever is thrown beneath it.
            if (malformed.getCause() instanceof InputException refusal) {
                throw refusal;
            }
            if (malformed.getCause() instanceof Error error) {
                throw error;
            }
            throw new InputException(
                    source + " cannot be read after line " + line + ". A quote may be out of place (a quote inside a"
                            + " quoted cell is written twice), or a row may exceed the limits of " + Limits.COLUMNS
                            + " columns and " + Limits.ROW_CHARACTERS + " characters.",
                    malformed);
        }
    }

    private @Nullable TextRow row(CsvRecord record) {
        line = (int) Math.min(Integer.MAX_VALUE, linesBefore + record.getStartingLineNumber());
        List<String> cells = new ArrayList<>(record.getFieldCount());
        for (int i = 0; i < record.getFieldCount(); i++) {
            cells.add(Words.tidy(record.getField(i)));
        }
        if (record.getField(cells.size() - 1).endsWith(END) && !records.hasNext()) {
            throw new InputException(
                    source + ", line " + line + ": a quote is opened and never closed. Close it or remove it.");
        }
        TextRow row = new TextRow(line, cells, Set.copyOf(quotedNa));
        quotedNa.clear();
        // An empty pair of quotes is how a file of one column writes a missing value.
        boolean loneMissingValue = cells.size() == 1 && record.getField(0).isEmpty();
        return row.extent() > 0 || loneMissingValue ? row : null;
    }
}
