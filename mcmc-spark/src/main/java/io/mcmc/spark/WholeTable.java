package io.mcmc.spark;

import io.mcmc.api.Table;
import io.mcmc.core.table.Tables;
import io.mcmc.core.table.Whole;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The rows that groups take their levels and bases from. It is broadcast, so an executor learns each only once. */
final class WholeTable implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] bytes;
    private transient @Nullable Whole loaded;

    WholeTable(Table table) {
        bytes = Tables.toBytes(table);
    }

    /** The same rows, as a group of this table. */
    synchronized Table adopt(Table group) {
        if (loaded == null) {
            loaded = new Whole(Tables.fromBytes(bytes));
        }
        return loaded.adopt(group);
    }
}
