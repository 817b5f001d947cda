package io.mcmc.core.store;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;

/**
 * One chain's draws: blocks, one after another. A block holds each quantity's values in turn, followed by their
 * checksum, so that one quantity can be read and verified without touching the rest.
 *
 * @param salt ties the checksums to one chain of one run
 */
record ChainFile(Path file, int quantities, int salt) {
    private static final int BYTES_PER_WRITE = 1 << 18;

    void append(List<Integer> earlier, double[][] columns, int count) throws IOException {
        long offset = 0;
        for (int block : earlier) {
            offset += (long) quantities * columnBytes(block);
        }
        int bytes = columnBytes(count);
        int columnsPerWrite = Math.max(1, Math.min(quantities, BYTES_PER_WRITE / bytes));
        byte[] array = new byte[columnsPerWrite * bytes];
        ByteBuffer buffer = view(array);
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            if (out.length() > offset) {
                out.setLength(offset);
            }
            out.seek(offset);
            for (int quantity = 0; quantity < quantities; quantity++, offset += bytes) {
                int start = buffer.position();
                buffer.asDoubleBuffer().put(columns[quantity], 0, count);
                buffer.position(start + count * Double.BYTES).putInt(checksum(array, start, count, offset));
                if (!buffer.hasRemaining() || quantity == quantities - 1) {
                    out.write(array, 0, buffer.position());
                    buffer.clear();
                }
            }
        }
    }

    /** Returns false if the values are not all there, or are not those that were written. */
    boolean read(List<Integer> blocks, int first, double[][] columns) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            long blockOffset = 0;
            int length = columns[0].length;
            for (int block = 0, filled = 0; filled < length; filled += blocks.get(block++)) {
                int count = blocks.get(block);
                int bytes = columnBytes(count);
                long offset = blockOffset + (long) first * bytes;
                byte[] array = new byte[columns.length * bytes];
                ByteBuffer buffer = view(array);
                in.seek(offset);
                in.readFully(array);
                for (int i = 0, start = 0; i < columns.length; i++, start += bytes) {
                    if (buffer.getInt(start + count * Double.BYTES) != checksum(array, start, count, offset + start)) {
                        return false;
                    }
                    buffer.position(start).asDoubleBuffer().get(columns[i], filled, Math.min(count, length - filled));
                }
                blockOffset += (long) quantities * bytes;
            }
            return true;
        } catch (EOFException | FileNotFoundException missing) {
            return false;
        }
    }

    /** Whether the file is long enough to hold the blocks. */
    boolean holds(List<Integer> blocks) {
        long bytes = 0;
        for (int block : blocks) {
            bytes += (long) quantities * columnBytes(block);
        }
        return file.toFile().length() >= bytes;
    }

    private int checksum(byte[] array, int start, int count, long offset) {
        return Binary.checksum(array, start, count * Double.BYTES) ^ salt ^ Long.hashCode(offset);
    }

    private static int columnBytes(int count) {
        return count * Double.BYTES + Integer.BYTES;
    }

    private static ByteBuffer view(byte[] array) {
        return ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
    }
}
