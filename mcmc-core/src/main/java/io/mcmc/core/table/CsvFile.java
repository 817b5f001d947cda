package io.mcmc.core.table;

import io.mcmc.api.InputException;
import io.mcmc.api.Workers;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads delimited text: in parallel blocks for as long as its rows are plain, and from there with the CSV library. */
final class CsvFile {
    private static final int HEAD_BYTES = 1 << 16;
    private static final int FEWEST_HEAD_LINES = 24;
    private static final int BLOCK_BYTES = 1 << 18;
    private static final int ROUND_BYTES = 1 << 22;

    private final BufferedInputStream in;
    private final String source;
    private final Workers workers;
    private int linesRead;

    private CsvFile(InputStream utf8, String source, Workers workers) {
        this.in = new BufferedInputStream(utf8);
        this.source = source;
        this.workers = workers;
    }

    static DataTable read(InputStream in, String source, ReadOptions options, Workers workers) throws IOException {
        if (options.sheet().isPresent()) {
            throw new InputException("--sheet is for .xlsx workbooks, and " + source + " is not one.");
        }
        Charset encoding = options.encoding();
        try {
            InputStream utf8 = encoding.equals(StandardCharsets.UTF_8) ? in : utf8(decode(in.readAllBytes(), encoding));
            return new CsvFile(utf8, source, workers).read(options);
        } catch (CharacterCodingException wrongEncoding) {
            throw new InputException(
                    source + " is not " + encoding.name() + " text. Save it as UTF-8, or name its encoding, as in"
                            + " --encoding windows-1252.",
                    wrongEncoding);
        }
    }

    private DataTable read(ReadOptions options) throws IOException {
        skipToLine(options.skipRows());
        Dialect dialect = Dialect.detect(source, peekHead(), options);
        skipToLine(dialect.firstDataLine() - 1);
        TableAssembler table = new TableAssembler(source, dialect.header(), dialect.decimal(), options.missing());
        if (dialect.separator() <= Byte.MAX_VALUE) {
            byte[] buffer = new byte[HEAD_BYTES];
            while (readPlainRows(buffer, dialect, table)) {
                buffer = buffer.length < ROUND_BYTES ? new byte[ROUND_BYTES] : buffer;
            }
        }
        Reader rest = new InputStreamReader(
                new SequenceInputStream(in, utf8(CsvRows.END)), StandardCharsets.UTF_8.newDecoder());
        try {
            for (CsvRows rows = new CsvRows(source, rest, dialect.separator(), linesRead); rows.hasNext(); ) {
                table.add(rows.next());
            }
        } catch (UncheckedIOException wrapped) {
            throw wrapped.getCause();
        }
        return table.finish(workers);
    }

    /** Reads the plain rows among one buffer's worth of bytes, and tells whether there may be more. */
    private boolean readPlainRows(byte[] buffer, Dialect dialect, TableAssembler table) throws IOException {
        in.mark(buffer.length + 1);
        int length = in.readNBytes(buffer, 0, buffer.length);
        int[] cuts = cutAtLineFeeds(buffer, length);
        TableAssembler.@Nullable Block[] blocks = new TableAssembler.Block[cuts.length - 1];
        workers.forEach(blocks.length, i -> blocks[i] = PlainRows.read(buffer, cuts[i], cuts[i + 1], dialect));
        int taken = 0;
        for (; taken < blocks.length && blocks[taken] != null; taken++) {
            table.add(blocks[taken], linesRead + 1);
            linesRead += blocks[taken].rows();
        }
        in.reset();
        in.skipNBytes(cuts[taken]);
        return taken > 0 && taken == blocks.length && length == buffer.length;
    }

    /** The bounds of blocks of whole lines, starting with 0. */
    private static int[] cutAtLineFeeds(byte[] bytes, int length) {
        int[] cuts = new int[length / BLOCK_BYTES + 2];
        int count = 1;
        for (int from = 0; from < length; from += BLOCK_BYTES) {
            int end = Math.min(length, from + BLOCK_BYTES);
            while (end > from && bytes[end - 1] != '\n') {
                end--;
            }
            if (end > from) {
                cuts[count++] = end;
            }
        }
        return Arrays.copyOf(cuts, count);
    }

    /** The next whole lines, which stay to be read. */
    private String peekHead() throws IOException {
        for (int size = HEAD_BYTES; ; size *= 4) {
            in.mark(size + 1);
            byte[] head = in.readNBytes(size);
            in.reset();
            if (head.length < size) {
                return decode(head, StandardCharsets.UTF_8);
            }
            int end = size;
            while (end > 0 && head[end - 1] != '\n' && head[end - 1] != '\r') {
                end--;
            }
            String text = decode(Arrays.copyOf(head, end), StandardCharsets.UTF_8);
            if (hasEnough(text, '\n') || hasEnough(text, '\r')) {
                return text;
            }
            if (size >= Limits.ROW_CHARACTERS) {
                if (text.lines().count() < 2) {
                    throw Limits.exceeded(source, Limits.ROW_CHARACTERS, "characters in a row");
                }
                return text;
            }
        }
    }

    private static boolean hasEnough(String head, char lineEnd) {
        int lines = 0;
        for (int at = head.indexOf(lineEnd); at >= 0 && lines < FEWEST_HEAD_LINES; at = head.indexOf(lineEnd, at + 1)) {
            lines++;
        }
        return lines == FEWEST_HEAD_LINES;
    }

    /** Moves on until so many lines have been read. A line ends in a line feed, a carriage return, or both. */
    private void skipToLine(int lines) throws IOException {
        for (int next = 0; linesRead < lines && next >= 0; ) {
            next = in.read();
            if (next == '\r') {
                in.mark(1);
                if (in.read() != '\n') {
                    in.reset();
                }
            }
            if (next == '\r' || next == '\n') {
                linesRead++;
            }
        }
    }

    private static String decode(byte[] bytes, Charset encoding) throws CharacterCodingException {
        return encoding.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    }

    private static InputStream utf8(String text) {
        return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }
}
