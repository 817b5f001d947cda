package io.mcmc.core.table;

import io.mcmc.api.InputException;
import io.mcmc.api.Workers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** Reads one sheet of an {@code .xlsx} workbook. */
final class Workbook {
    /** The parts of a number format that are printed as they stand, or set its colour or locale. */
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^]]*]|[\\\\_*].");

    private final String source;
    private final DecimalMark decimal;
    private final Map<String, Boolean> dateFormats = new HashMap<>();
    private @Nullable Cell lastFormula;
    private boolean calculated;

    private Workbook(String source, DecimalMark decimal) {
        this.source = source;
        this.decimal = decimal;
    }

    static DataTable read(byte[] file, String source, ReadOptions options, Workers workers) throws IOException {
        if (options.separator().isPresent() || !options.encoding().equals(StandardCharsets.UTF_8)) {
            throw new InputException(
                    "--separator and --encoding are for text files, and " + source + " is a workbook.");
        }
        refuseIfTooLarge(file, source);

        try (ReadableWorkbook book =
                new ReadableWorkbook(new ByteArrayInputStream(file), new ReadingOptions(true, false))) {
            List<Sheet> sheets = book.getSheets().toList();
            Sheet sheet = choose(sheets, source, options.sheet());
            TableAssembler table = new Workbook(source, DecimalMark.of(options)).read(sheet, options.skipRows());
            if (sheets.size() > 1 && options.sheet().isEmpty()) {
                table.remark("Of the " + sheets.size() + " sheets in " + source + ", " + Words.quote(sheet.getName())
                        + " was read; --sheet chooses another.");
            }
            return table.finish(workers);
        } catch (InputException refusal) {
            throw refusal;
        } catch (RuntimeException malformed) {
            // The library has no one exception for a file that it cannot make sense of.
            throw new InputException(
                    source + " is not a readable .xlsx workbook. Save it again as .xlsx or as CSV.", malformed);
        }
    }

    /** Unpacks the archive to nowhere first, since the sizes that it declares may be false. */
    private static void refuseIfTooLarge(byte[] file, String source) throws IOException {
        try (ZipFile archive = ZipFile.builder()
                .setSeekableByteChannel(new SeekableInMemoryByteChannel(file))
                .get()) {
            long size = 0;
            for (ZipArchiveEntry entry : Collections.list(archive.getEntries())) {
                try (InputStream part =
                        new LimitedStream(archive.getInputStream(entry), source, Limits.BYTES_IN_MEMORY, size)) {
                    size += part.transferTo(OutputStream.nullOutputStream());
                }
            }
        }
    }

    private static Sheet choose(List<Sheet> sheets, String source, Optional<String> wanted) {
        if (wanted.isEmpty()) {
            return sheets.stream()
                    .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                    .findFirst()
                    .orElse(sheets.get(0));
        }
        List<String> names = sheets.stream().map(Sheet::getName).toList();
        int index = names.indexOf(wanted.get());
        for (int i = 0; index < 0 && i < sheets.size(); i++) {
            index = wanted.get().equals(Integer.toString(i + 1)) ? i : -1;
        }
        if (index < 0) {
            throw InputException.unknown(source + " has no sheet '" + wanted.get() + "'", wanted.get(), names);
        }
        return sheets.get(index);
    }

    private TableAssembler read(Sheet sheet, int skipRows) throws IOException {
        try (Stream<Row> stream = sheet.openStream()) {
            Iterator<TextRow> rows = stream.filter(row -> row.getRowNum() > skipRows)
                    .map(row -> new TextRow(
                            row.getRowNum(), row.stream().map(this::text).toList()))
                    .filter(row -> row.extent() > 0)
                    .iterator();
            List<TextRow> sample = new ArrayList<>();
            TextRow.sample(rows, sample);
            Header header = Header.find(source, sample, false);
            TableAssembler table = new TableAssembler(source, header, decimal);
            Consumer<TextRow> add = row -> table.add(row.paddedTo(header.width()));
            sample.subList(header.position() + 1, sample.size()).forEach(add);
            rows.forEachRemaining(add);
            refuseUncalculated();
            return table;
        }
    }

    /**
     * A program may write formulas without their values, which would pass for missing ones. One such cell looks like a formula that gives empty text, so it takes the whole sheet to tell.
     */
    private void refuseUncalculated() {
        if (lastFormula != null && !calculated) {
            throw new InputException(
                    source + ", cell " + lastFormula.getAddress()
                            + ": the formula has no saved value. Open the workbook in a spreadsheet program and save it again.");
        }
    }

    private String text(@Nullable Cell cell) {
        if (cell == null) {
            return "";
        }
        Object value = cell.getValue();
        if (cell.getFormula() != null) {
            calculated |= value != null || cell.getFormula().contains("\"\"");
            lastFormula = cell;
        }
        if (value instanceof Boolean truth) {
            return truth ? "TRUE" : "FALSE";
        }
        if (value instanceof BigDecimal number) {
            return isDate(cell) ? date(cell) : numeral(number);
        }
        return Words.tidy(cell.getType() == CellType.ERROR ? String.valueOf(cell.getRawValue()) : cell.getText());
    }

    private String numeral(BigDecimal number) {
        return Cells.label(number.doubleValue()).replace('.', decimal.mark());
    }

    private boolean isDate(Cell cell) {
        String format = cell.getDataFormatString();
        return format != null && dateFormats.computeIfAbsent(format, Workbook::showsDate);
    }

    private static boolean showsDate(String format) {
        String codes = LITERALS.matcher(format).replaceAll("").toLowerCase(Locale.ROOT);
        return codes.contains("y") || codes.contains("d");
    }

    private static String date(Cell cell) {
        LocalDateTime moment = cell.asDate().plusNanos(500_000_000).truncatedTo(ChronoUnit.SECONDS);
        return moment.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? moment.toLocalDate().toString()
                : moment.toString();
    }
}
