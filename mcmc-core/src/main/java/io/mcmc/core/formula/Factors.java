package io.mcmc.core.formula;

import io.mcmc.api.Column;
import io.mcmc.api.Factor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Factors made from other factors. */
final class Factors {
    private Factors() {}

    static Factor recode(int[] codes, int[] codeOf, List<String> levels) {
        int[] recoded = new int[codes.length];
        for (int row = 0; row < codes.length; row++) {
            recoded[row] = codes[row] == Factor.MISSING ? Factor.MISSING : codeOf[codes[row]];
        }
        return new Factor(levels, recoded);
    }

    /** The factor over some of its rows, with only the levels that occur there. */
    static Factor select(Factor factor, Rows rows) {
        if (rows.areAll()) {
            return factor;
        }
        int[] codes = new int[rows.size()];
        BitSet present = new BitSet();
        for (int row = 0; row < codes.length; row++) {
            codes[row] = factor.codes()[rows.tableRow(row)];
            if (codes[row] != Factor.MISSING) {
                present.set(codes[row]);
            }
        }
        List<String> levels = new ArrayList<>();
        int[] codeOf = new int[factor.levels().size()];
        for (int code = present.nextSetBit(0); code >= 0; code = present.nextSetBit(code + 1)) {
            codeOf[code] = levels.size();
            levels.add(factor.levels().get(code));
        }
        return recode(codes, codeOf, levels);
    }

    /** The combinations that occur of two factors with no missing rows, labelled {@code a:b}, the first slowest. */
    static Factor combine(Factor first, Factor second) {
        int width = second.levels().size();
        long[] pairs = new long[first.codes().length];
        for (int row = 0; row < pairs.length; row++) {
            pairs[row] = (long) first.codes()[row] * width + second.codes()[row];
        }
        long[] present = pairs.clone();
        Arrays.sort(present);
        List<String> levels = new ArrayList<>();
        for (long pair : present) {
            if (levels.isEmpty() || pair != present[levels.size() - 1]) {
                present[levels.size()] = pair;
                levels.add(first.levels().get((int) (pair / width)) + ":"
                        + second.levels().get((int) (pair % width)));
            }
        }
        int[] codes = new int[pairs.length];
        for (int row = 0; row < codes.length; row++) {
            codes[row] = Arrays.binarySearch(present, 0, levels.size(), pairs[row]);
        }
        return new Factor(levels, codes);
    }

    /** Gives a factor the known levels, followed by those of its own that are not among them. */
    static Factor extend(List<String> known, Factor factor) {
        List<String> labels = factor.levels();
        Map<String, Integer> codes = new LinkedHashMap<>();
        for (String level : known) {
            codes.put(level, codes.size());
        }
        int[] codeOf = new int[labels.size()];
        for (int code = 0; code < codeOf.length; code++) {
            codeOf[code] = codes.computeIfAbsent(labels.get(code), unseen -> codes.size());
        }
        return recode(factor.codes(), codeOf, new ArrayList<>(codes.keySet()));
    }

    /**
     * Gives a column of new rows the levels of the column that was fitted, followed by any that it lacked. Cells are
     * matched by spelling first, since a few rows of a text column may look like a column of numbers.
     */
    static Factor match(Column fitted, Column fresh) {
        Factor known = fitted.factor();
        Factor spellings = fitted.verbatimFactor();
        Map<String, String> levelOf = new HashMap<>();
        for (int row = 0; row < known.codes().length; row++) {
            if (known.codes()[row] != Factor.MISSING) {
                levelOf.put(
                        spellings.levels().get(spellings.codes()[row]),
                        known.levels().get(known.codes()[row]));
            }
        }
        Map<String, Integer> seen = new LinkedHashMap<>();
        Factor given = fresh.verbatimFactor();
        int[] codes = given.codes().clone();
        for (int row = 0; row < codes.length; row++) {
            if (codes[row] != Factor.MISSING) {
                String label = given.levels().get(codes[row]);
                String spelling = fitted.isNumeric() ? label : fresh.text(row).orElse(label);
                codes[row] = seen.computeIfAbsent(levelOf.getOrDefault(spelling, spelling), unseen -> seen.size());
            }
        }
        return extend(known.levels(), new Factor(new ArrayList<>(seen.keySet()), codes));
    }
}
