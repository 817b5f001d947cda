package io.mcmc.sampling.breaks;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The true evidence of a net of segments, in which any segment has one inside it of over half its length. Each is worked
 * out when first wanted, and then serves every number of breaks. Safe for several threads.
 */
final class ShortRegimes {
    private static final int BLOCK = 64;

    private final Segments segments;
    private final Map<Long, double[]> blocks = new ConcurrentHashMap<>();

    ShortRegimes(Segments segments) {
        this.segments = segments;
    }

    /** The net's lengths run 1, 2, 3, 4, 6, 8, 12 and so on. */
    static int nextLength(int length) {
        return length + Math.max(1, Integer.highestOneBit(length) / 2);
    }

    /** Segments of a length start at the multiples of this. */
    static int stride(int length) {
        return length <= 4 ? 1 : Integer.highestOneBit(length - 1) / 2;
    }

    double logEvidence(int from, int length) {
        int index = from / stride(length);
        long key = ((long) length << 32) + index / BLOCK;
        return blocks.computeIfAbsent(key, unused -> block(index / BLOCK, length))[index % BLOCK];
    }

    /** An evidence may learn from its calls, so each block has a new one, and the order of the threads cannot matter. */
    private double[] block(int block, int length) {
        SegmentEvidence evidence = segments.newEvidence();
        double[] values = new double[BLOCK];
        for (int i = 0; i < BLOCK; i++) {
            long from = ((long) block * BLOCK + i) * stride(length);
            if (from + length <= segments.rows()) {
                values[i] = evidence.logEvidence((int) from, (int) from + length);
            }
        }
        return values;
    }
}
