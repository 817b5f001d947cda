package io.mcmc.core.foreign;

import io.mcmc.api.InputException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** Watches how a file ends. Every sampler ends its lines, and a number that was cut short is still a number. */
final class LastLine extends FilterInputStream {
    private int last = '\n';

    LastLine(InputStream in) {
        super(in);
    }

    /** Refuses text that was read to an end in the middle of a line. */
    void requireEnded(Path file) {
        if (last != '\n' && last != '\r') {
            throw new InputException("The last line of " + file + " has no line end, so it may have been cut short."
                    + " Delete that line or, if it is whole, end it.");
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = in.read(bytes, offset, length);
        // In UTF-16, a line end is padded with a zero.
        for (int i = Math.max(0, count - 2); i < count; i++) {
            last = bytes[offset + i] == 0 ? last : bytes[offset + i];
        }
        return count;
    }
}
