package io.mcmc.core.table;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * The fast way through a text file. It reads a block of bytes in which each line is a full row of ASCII cells, none with
 * a quote or a line end inside it, and gives up on anything else. Such blocks can be read in parallel, and a number never
 * becomes a string.
 */
final class PlainRows {
    private static final int NOT_PLAIN = -1;
    private static final byte QUOTE = '"';

    private final byte[] bytes;
    private final byte separator;
    private final int width;
    private final byte lineEnd;
    private final CellBuffer cells;
    private int emptyCells;

    private PlainRows(byte[] bytes, int from, int to, Dialect dialect) {
        this.bytes = bytes;
        this.separator = (byte) dialect.separator();
        this.width = dialect.header().width();
        int lineFeed = from;
        while (bytes[lineFeed] != '\n') {
            lineFeed++;
        }
        this.lineEnd = (byte) (lineFeed > from && bytes[lineFeed - 1] == '\r' ? '\r' : '\n');
        long likelyCells = (long) width * (to - from) / (lineFeed + 1 - from);
        this.cells = new CellBuffer((int) Math.min(to - from, likelyCells + likelyCells / 8), dialect.decimal());
    }

    /** Reads a range that ends in a line feed; null if it is not plain. */
    static TableAssembler.@Nullable Block read(byte[] bytes, int from, int to, Dialect dialect) {
        PlainRows reader = new PlainRows(bytes, from, to, dialect);
        int rows = 0;
        for (int at = from; at < to; rows++) {
            at = reader.readRow(at);
            if (at == NOT_PLAIN) {
                return null;
            }
        }
        return new TableAssembler.Block(reader.cells.cells(), rows);
    }

    private int readRow(int start) {
        emptyCells = 0;
        int at = start;
        for (int left = width; left > 0; left--) {
            byte terminator = left > 1 ? separator : lineEnd;
            int end = cells.addNumber(bytes, at, terminator);
            if (end == NumberScanner.NO_NUMBER && (end = readText(at, terminator)) == NOT_PLAIN) {
                return NOT_PLAIN;
            }
            at = end + 1;
        }
        if (emptyCells == width || (lineEnd == '\r' && bytes[at++] != '\n')) {
            return NOT_PLAIN;
        }
        return at;
    }

    private int readText(int start, byte terminator) {
        boolean quoted = bytes[start] == QUOTE;
        int first = quoted ? start + 1 : start;
        int last = first;
        byte next;
        while ((next = bytes[last]) >= ' ' && next != QUOTE && (quoted || next != separator)) {
            last++;
        }
        int end = quoted ? last + 1 : last;
        if ((quoted && next != QUOTE) || bytes[end] != terminator) {
            return NOT_PLAIN;
        }
        String text = Words.tidy(new String(bytes, first, last - first, StandardCharsets.ISO_8859_1));
        if (text.isEmpty()) {
            emptyCells++;
        }
        if (quoted && text.equals(MissingCodes.NA)) {
            cells.addQuotedNa();
        } else {
            cells.add(text);
        }
        return end;
    }
}
