package io.mcmc.core.table;

import io.mcmc.api.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The rows of a worksheet, without the empty ones. A row or cell that has no address follows the one before it. */
final class SheetRows extends TextRows {
    private static final int LETTERS = 26;

    private final String source;
    private final XMLStreamReader xml;
    private final Book book;
    private final ReadOptions options;
    private final char decimalMark;

    /** The address of the first formula without a trustworthy value, by line. */
    private final NavigableMap<Integer, String> uncalculated = new TreeMap<>();

    private int line;
    private boolean ended;

    /**
     * What a sheet takes from the rest of its workbook.
     *
     * @param stale whether the program that wrote it asks for every formula to be calculated on opening, and so saved
     *     zeros or old values for them
     */
    record Book(List<String> strings, NumberStyles styles, boolean stale) {}

    SheetRows(String source, XMLStreamReader xml, Book book, ReadOptions options) {
        this.source = source;
        this.xml = xml;
        this.book = book;
        this.options = options;
        this.decimalMark = DecimalMark.of(options).mark();
    }

    @Override
    @Nullable
    TextRow read() {
        try {
            TextRow next = null;
            while (next == null && !ended) {
                ended = !WorkbookParts.next(xml, "sheetData");
                if (!ended && xml.getLocalName().equals("row")) {
                    TextRow row = row();
                    next = row.extent() > 0 && line > options.skipRows() ? row : null;
                }
            }
            return next;
        } catch (XMLStreamException malformed) {
            throw Workbook.unreadable(source, malformed);
        }
    }

    /** Refuses the formulas read so far, from a line on, whose values would pass for zeros or missing ones. */
    void refuseUncalculated(int fromLine) {
        var first = uncalculated.ceilingEntry(fromLine);
        if (first != null) {
            throw new InputException(source + ", cell " + first.getValue() + ": the formula has no saved value, or one"
                    + " that the workbook marks as not yet calculated. Open the workbook in a spreadsheet program,"
                    + " let it calculate, and save it again.");
        }
    }

    private TextRow row() throws XMLStreamException {
        String number = WorkbookParts.attribute(xml, "r");
        line = number.isEmpty() ? line + 1 : Integer.parseInt(number);
        List<String> cells = new ArrayList<>();
        int column = -1;
        while (WorkbookParts.next(xml, "row")) {
            if (xml.getLocalName().equals("c")) {
                String address = WorkbookParts.attribute(xml, "r");
                column = address.isEmpty() ? column + 1 : column(address);
                while (cells.size() <= column) {
                    cells.add("");
                }
                cells.set(column, cell(column));
            }
        }
        return new TextRow(line, cells);
    }

    private String cell(int column) throws XMLStreamException {
        String type = WorkbookParts.attribute(xml, "t");
        String style = WorkbookParts.attribute(xml, "s");
        String saved = "";
        String formula = null;
        while (WorkbookParts.next(xml, "c")) {
            switch (xml.getLocalName()) {
                case "v" -> saved = xml.getElementText().strip();
                case "is" -> saved = WorkbookParts.string(xml);
                case "f" -> formula = xml.getElementText();
                default -> {}
            }
        }
        if (formula != null) {
            boolean mayBeEmpty = type.equals("str") || formula.contains("\"\"");
            if (book.stale || (saved.isEmpty() && !mayBeEmpty)) {
                uncalculated.putIfAbsent(line, letters(column) + line);
            }
        }
        return saved.isEmpty() ? "" : text(type, saved, style.isEmpty() ? 0 : Integer.parseInt(style));
    }

    private String text(String type, String saved, int style) {
        return switch (type) {
            case "s" -> book.strings.get(Integer.parseInt(saved));
            case "b" -> saved.equals("1") || saved.equalsIgnoreCase("true") ? "TRUE" : "FALSE";
            case "d" -> saved.replaceFirst("T00:00(:00(\\.0+)?)?Z?$", "");
            case "str" -> WorkbookParts.unescaped(saved);
            case "", "n" -> book.styles.text(saved, style).replace('.', decimalMark);
            default -> saved;
        };
    }

    private int column(String address) {
        int column = 0;
        for (int i = 0; i < address.length() && Character.isLetter(address.charAt(i)); i++) {
            column = LETTERS * column + Character.toUpperCase(address.charAt(i)) - 'A' + 1;
            if (column > Limits.COLUMNS) {
                throw Limits.exceeded(source, Limits.COLUMNS, "columns");
            }
        }
        return column - 1;
    }

    private static String letters(int column) {
        return (column < LETTERS ? "" : letters(column / LETTERS - 1)) + (char) ('A' + column % LETTERS);
    }
}
