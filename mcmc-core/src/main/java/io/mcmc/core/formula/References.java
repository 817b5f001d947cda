package io.mcmc.core.formula;

import io.mcmc.api.Factor;
import io.mcmc.api.InputException;
import io.mcmc.core.table.Tables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The baseline levels that the user chose, by column, and which of them have taken effect. */
final class References {
    private final Map<String, String> levels = new LinkedHashMap<>();
    private final Set<String> used = Collections.synchronizedSet(new HashSet<>());

    private final boolean ofGroup;

    /** One group of a table may lack a chosen level. */
    References(Map<String, String> chosen, boolean ofGroup) {
        this.ofGroup = ofGroup;
        for (Map.Entry<String, String> choice : chosen.entrySet()) {
            levels.put(Tables.tidy(choice.getKey()), Tables.tidy(choice.getValue()));
        }
    }

    /** Moves the column's chosen level, if it has one, to the front. */
    Factor apply(String column, Factor factor) {
        String level = levels.get(column);
        if (level == null) {
            return factor;
        }
        used.add(column);
        return ofGroup && Factors.indexOf(factor.levels(), level) < 0
                ? factor
                : Factors.among(order(column, factor.levels()), factor);
    }

    /** As {@link #apply}, for all the levels that there are. */
    List<String> order(String column, List<String> all) {
        String level = levels.get(column);
        if (level == null) {
            return all;
        }
        int baseline = Factors.indexOf(all, level);
        if (baseline < 0) {
            throw InputException.unknown(
                    "--reference: column '" + column + "' has no level '" + level + "' in the rows used", level, all);
        }
        List<String> reordered = new ArrayList<>(all);
        reordered.add(0, reordered.remove(baseline));
        return reordered;
    }

    void refuseUnused(List<String> columns) {
        for (String column : levels.keySet()) {
            if (!used.contains(column) && !columns.contains(column)) {
                throw InputException.unknown("--reference: the data have no column '" + column + "'", column, columns);
            }
            if (!used.contains(column)) {
                throw new InputException("--reference names '" + column + "', which the model does not use as a"
                        + " factor. Leave the option out or, if the column holds categories, write factor(" + column
                        + ") in the formula.");
            }
        }
    }
}
