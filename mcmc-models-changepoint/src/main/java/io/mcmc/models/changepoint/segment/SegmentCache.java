package io.mcmc.models.changepoint.segment;

import java.util.concurrent.atomic.AtomicReferenceArray;

/** Remembers a pure function of a segment for recent segments, in bounded memory. Safe for several threads. */
final class SegmentCache<T> {
    private static final int MOST_NUMBERS = 1 << 22;

    private final Fitter<T> fitter;
    private final AtomicReferenceArray<Entry<T>> slots;

    interface Fitter<T> {
        T fit(int from, int to);
    }

    private record Entry<T>(int from, int to, T value) {}

    /** For values that hold about a square matrix or two of this dimension. */
    SegmentCache(int dimension, Fitter<T> fitter) {
        this.fitter = fitter;
        slots = new AtomicReferenceArray<>(
                Integer.highestOneBit(Math.max(256, MOST_NUMBERS / (2 * dimension * dimension + 60))));
    }

    T get(int from, int to) {
        long hash = (((long) from << 32) + to) * 0x9e3779b97f4a7c15L;
        int slot = (int) (hash >>> 44) & (slots.length() - 1);
        Entry<T> entry = slots.get(slot);
        if (entry == null || entry.from != from || entry.to != to) {
            entry = new Entry<>(from, to, fitter.fit(from, to));
            slots.set(slot, entry);
        }
        return entry.value;
    }
}
