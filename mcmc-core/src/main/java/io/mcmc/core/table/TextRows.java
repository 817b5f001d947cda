package io.mcmc.core.table;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A file's rows, read one ahead. */
abstract class TextRows implements Iterator<TextRow> {
    private @Nullable TextRow next;

    /** The next row that is not empty; null at the end, however often it is asked. */
    abstract @Nullable TextRow read();

    @Override
    public final boolean hasNext() {
        next = next == null ? read() : next;
        return next != null;
    }

    @Override
    public final TextRow next() {
        TextRow row = hasNext() ? next : null;
        if (row == null) {
            throw new NoSuchElementException();
        }
        next = null;
        return row;
    }
}
