package io.mcmc.core.table;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Refuses a file as soon as more bytes have come out of it than the limit allows. */
final class LimitedStream extends FilterInputStream {
    private final String source;

    private final long limit;
    private long count;

    /** Counts on from what earlier parts of the same file gave. */
    LimitedStream(InputStream in, String source, long limit, long alreadyRead) {
        super(in);
        this.limit = limit;
        this.source = source;
        this.count = alreadyRead;
    }

    @Override
    public int read() throws IOException {
        int next = in.read();
        count(next < 0 ? 0 : 1);
        return next;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int read = in.read(buffer, offset, length);
        count(Math.max(read, 0));
        return read;
    }

    /** Always claims more. Otherwise gzip takes a pause in a pipe, between two of its members, for the end; and a pipe opened as a file fails when asked. */
    @Override
    public int available() {
        return 1;
    }

    private void count(int bytes) {
        count += bytes;
        if (count > limit) {
            throw Limits.exceeded(source, limit, "bytes when unpacked");
        }
    }
}
