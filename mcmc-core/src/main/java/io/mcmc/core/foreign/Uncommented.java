package io.mcmc.core.foreign;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;

/** Text whose comment lines are left empty, so that the others keep their numbers. It keeps what the comments said. */
final class Uncommented extends java.io.FilterInputStream {
    private static final int MOST_KEPT = 1 << 14;
    private static final int LONGEST_KEPT = 200;

    private final Map<String, Integer> comments = new LinkedHashMap<>();
    private final StringBuilder comment = new StringBuilder();
    private boolean atLineStart = true;
    private int filledLines;

    Uncommented(InputStream in) {
        super(in);
    }

    /** The start of each comment read so far, without its mark, and how many other lines came before it. */
    Map<String, Integer> comments() {
        return comments;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int end = offset;
        while (end == offset && length > 0) {
            int count = in.read(bytes, offset, length);
            if (count < 0) {
                return -1;
            }
            for (int i = offset; i < offset + count; i++) {
                if (keeps(bytes[i])) {
                    bytes[end++] = bytes[i];
                }
            }
        }
        return end - offset;
    }

    private boolean keeps(byte next) {
        boolean lineEnd = next == '\n' || next == '\r';
        boolean inComment = !lineEnd && (atLineStart ? next == '#' : !comment.isEmpty());
        if (inComment && comment.length() < LONGEST_KEPT) {
            comment.append((char) Byte.toUnsignedInt(next));
        } else if (lineEnd && !comment.isEmpty()) {
            if (comments.size() < MOST_KEPT) {
                comments.putIfAbsent(comment.substring(1).strip(), filledLines);
            }
            comment.setLength(0);
        } else if (atLineStart && !lineEnd) {
            filledLines++;
        }
        atLineStart = lineEnd;
        return !inComment;
    }
}
