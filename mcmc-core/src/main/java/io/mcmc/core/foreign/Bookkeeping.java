package io.mcmc.core.foreign;

import io.mcmc.api.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The columns of a table of draws that are no quantities, under the names that posterior, CmdStanPy, ArviZ, ggmcmc and
 * the like give them.
 *
 * @param order numbers the draws within a chain
 * @param all those two, and any other column that only numbers the rows
 */
record Bookkeeping(Optional<String> chain, Optional<String> order, List<String> all) {
    /** The header that pandas and R write above their row labels, as our reader and pandas call it. */
    private static final Pattern ROW_LABELS = Pattern.compile("|Unnamed: 0");

    /**
     * A name is plain, as {@code chain} is, or marked, as {@code .chain} and {@code chain__} are. Where a file has marked
     * ones, its plain ones are quantities.
     */
    static Bookkeeping of(Path file, List<String> names, boolean markedOnly) {
        boolean marked = markedOnly
                || names.stream().anyMatch(name -> isMarked(name) && role(name).equals("chain"));
        List<String> candidates =
                names.stream().filter(name -> !marked || isMarked(name)).toList();
        Optional<String> chain = only(file, candidates, "chain", "chains", "chainid");
        Optional<String> iteration = only(file, candidates, "iteration", "iter", "iterations");
        Optional<String> draw = only(file, candidates, "draw", "draws");
        List<String> all = new ArrayList<>();
        List.of(chain, iteration, draw).forEach(column -> column.ifPresent(all::add));
        if (names.size() > 1 && ROW_LABELS.matcher(names.get(0)).matches()) {
            all.add(names.get(0));
        }
        return new Bookkeeping(chain, iteration.or(() -> draw), all);
    }

    static boolean isMarked(String name) {
        return name.startsWith(".") || name.endsWith("__");
    }

    private static String role(String name) {
        return name.replaceAll("[._ ]", "").toLowerCase(Locale.ROOT);
    }

    private static Optional<String> only(Path file, List<String> names, String... spellings) {
        List<String> found = names.stream()
                .filter(name -> List.of(spellings).contains(role(name)))
                .toList();
        if (found.size() > 1) {
            throw new InputException(file + " has both '" + found.get(0) + "' and '" + found.get(1)
                    + "'. Call the one that numbers the " + spellings[0] + "s '." + spellings[0]
                    + "', and the chains' column '.chain'.");
        }
        return found.stream().findFirst();
    }
}
