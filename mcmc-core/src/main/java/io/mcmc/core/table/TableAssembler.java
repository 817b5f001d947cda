package io.mcmc.core.table;

import io.mcmc.api.InputException;
import io.mcmc.api.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes a file's rows in order, singly or in blocks, checks them against the header, and turns them into columns. */
final class TableAssembler {
    private static final int BLOCK_CELLS = 1 << 15;

    /** A cell is held twice: in its block, and in its column. */
    private static final int BYTES_PER_CELL = 2 * (Double.BYTES + 1);

    private final String source;
    private final Header header;
    private final DecimalMark decimal;
    private final List<String> missingCodes;
    private final List<String> remarks = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();

    /** More rows cannot fit the heap. They are only counted, so that a file past a limit is refused as such. */
    private final long mostHeld;

    private int[] lines = new int[64];
    private int rows;
    private CellBuffer pending;

    /** Whole rows, one after another. */
    record Block(Cells cells, int rows) {}

    TableAssembler(String source, Header header, DecimalMark decimal, List<String> missingCodes) {
        this.missingCodes = missingCodes;
        this.source = source;
        this.header = header;
        this.decimal = decimal;
        this.mostHeld = Runtime.getRuntime().maxMemory() / ((long) BYTES_PER_CELL * header.width() + 2 * Integer.BYTES);
        this.pending = new CellBuffer(0, decimal);
        if (header.position() > 0) {
            remark("The column names of " + source + " were read from line " + header.line()
                    + "; the lines above were passed over.");
        }
        if (header.rowNames() != Header.NO_ROW_NAMES) {
            remark("The first column of " + source + " has no name, so it was taken for row names and left out.");
        }
    }

    void remark(String remark) {
        remarks.add(remark);
    }

    /** Adds rows that stood on consecutive lines. */
    void add(Block block, int firstLine) {
        flush();
        blocks.add(block);
        for (int row = 0; row < block.rows; row++) {
            countRow(firstLine + row);
        }
    }

    void add(TextRow row) {
        if (row.cells().size() < header.width() || row.extent() > header.width()) {
            throw new InputException(Origin.locate(source, rows, row.line()) + ": this row has "
                    + (row.extent() > header.width()
                            ? row.extent()
                            : row.cells().size()) + " cells, but line "
                    + header.line() + " names " + header.width() + " columns. Mend the row, and put quotes around"
                    + " any cell that holds the separator; or give --separator or --skip-rows.");
        }
        for (int column = 0; column < header.width(); column++) {
            if (!row.quotedNa().isEmpty() && row.quotedNa().contains(column)) {
                pending.addQuotedNa();
            } else {
                pending.add(row.cell(column));
            }
        }
        countRow(row.line());
        if (pending.size() >= BLOCK_CELLS) {
            flush();
        }
    }

    DataTable finish(Workers workers) {
        flush();
        if (rows > mostHeld) {
            throw new OutOfMemoryError(source + " has " + rows + " rows, and the heap holds at most " + mostHeld);
        }
        if (rows == 0) {
            throw new InputException(source + " has no rows of data below its column names.");
        }
        if (header.width() == 1 && lines[rows - 1] - lines[0] >= rows) {
            remark("The empty lines in " + source + " are not counted as rows. If they are missing values, write NA.");
        }
        Cells[] cells = new Cells[header.width()];
        workers.forEach(cells.length, i -> cells[i] = gather(i));
        new MissingCodes(missingCodes, source, this::remark).settle(header.names(), cells);
        Origin origin =
                new Origin(source, Arrays.copyOf(lines, rows), List.copyOf(remarks), missingCodes, Optional.empty());
        if (decimal.doubted()) {
            GroupedThousands.leaveUnread(cells);
        }
        DataColumn[] all = new DataColumn[cells.length];
        workers.forEach(all.length, i -> all[i] = new DataColumn(header.names().get(i), cells[i], origin));
        List<DataColumn> columns = new ArrayList<>();
        for (int column = 0; column < all.length; column++) {
            refuseTotals(all[column].cells(), origin);
            if (!all[column].name().isEmpty()) {
                columns.add(all[column]);
            } else if (column != header.rowNames()) {
                refuseUnnamed(all[column].cells(), column, origin);
            }
        }
        return new DataTable(origin, rows, columns);
    }

    private void countRow(int line) {
        if (rows == Limits.ROWS) {
            throw Limits.exceeded(source, Limits.ROWS, "rows");
        }
        if (rows >= mostHeld) {
            blocks.clear();
            rows++;
            return;
        }
        if (rows == lines.length) {
            lines = Arrays.copyOf(lines, 2 * rows);
        }
        lines[rows++] = line;
    }

    private void flush() {
        if (pending.size() > 0) {
            blocks.add(new Block(pending.cells(), pending.size() / header.width()));
            pending = new CellBuffer(pending.size(), decimal);
        }
    }

    private Cells gather(int column) {
        double[] values = new double[rows];
        byte[] decimals = new byte[rows];
        @Nullable String[] words = new String[0];
        int first = 0;
        for (Block block : blocks) {
            copyNumbers(block, column, values, decimals, first);
            for (int row = 0; block.cells.words().length > 0 && row < block.rows; row++) {
                String word = block.cells.word(row * header.width() + column);
                if (word != null) {
                    words = words.length == 0 ? new String[rows] : words;
                    words[first + row] = word;
                }
            }
            first += block.rows;
        }
        return new Cells(values, decimals, words);
    }

    private void copyNumbers(Block block, int column, double[] values, byte[] decimals, int first) {
        double[] blockValues = block.cells.values();
        byte[] blockDecimals = block.cells.decimals();
        int width = header.width();
        for (int row = first, cell = column; row < first + block.rows; row++, cell += width) {
            values[row] = blockValues[cell];
            decimals[row] = blockDecimals[cell];
        }
    }

    /** A spreadsheet's row of totals would pass for one more observation. */
    private void refuseTotals(Cells cells, Origin origin) {
        String label = cells.word(rows - 1);
        if (label != null
                && Words.isTotal(label)
                && Arrays.asList(cells.words()).indexOf(label) == rows - 1) {
            throw new InputException(origin.locate(rows - 1) + ": the last row is labelled " + Words.quote(label)
                    + ", so it seems to hold totals. Delete it or, if it is data, change the label.");
        }
    }

    private void refuseUnnamed(Cells cells, int column, Origin origin) {
        for (int row = 0; row < rows; row++) {
            Optional<String> text = cells.text(row);
            if (text.isPresent()) {
                throw new InputException(origin.locate(row) + ": column " + (column + 1) + " holds "
                        + Words.quote(text.get()) + " but has no name on line " + header.line()
                        + ". Name the column or, if the names are further down, give --skip-rows.");
            }
        }
    }
}
