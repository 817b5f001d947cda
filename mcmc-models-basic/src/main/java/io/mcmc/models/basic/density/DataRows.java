package io.mcmc.models.basic.density;

import io.mcmc.api.Column;
import io.mcmc.api.Factor;
import io.mcmc.api.InputException;
import io.mcmc.api.Request;
import io.mcmc.api.Table;
import io.mcmc.math.expression.Expression.Literal;
import io.mcmc.math.expression.Expression.Name;
import io.mcmc.math.expression.Misfit;
import io.mcmc.models.basic.input.CompleteRows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** The columns that a user's expressions name, as numbers or as indices, over the rows that miss none of them. */
final class DataRows {
    private final Table table;
    private final Map<String, double[]> numbers = new LinkedHashMap<>();
    private final Map<String, Factor> indices = new LinkedHashMap<>();
    private int[] kept = {};

    /** A name such as {@code b[site]}, taken apart. */
    record Indexed(String vector, String index) {
        static Optional<Indexed> of(String name) {
            int open = name.indexOf('[');
            if (open <= 0 || !name.endsWith("]")) {
                return Optional.empty();
            }
            String index = name.substring(open + 1, name.length() - 1).strip();
            return Optional.of(new Indexed(name.substring(0, open), index.replaceAll("^`(.+)`$", "$1")));
        }
    }

    DataRows(Request request, List<Name> declared, List<Name> uses) {
        table = request.data();
        for (Name use : uses) {
            if (table.names().contains(use.name())) {
                numbers.put(use.name(), numbers(use));
            }
        }
        for (List<Name> names : List.of(declared, uses)) {
            for (Name name : names) {
                indexed(name)
                        .ifPresent(parts -> indices.computeIfAbsent(
                                parts.index(), column -> table.column(column).factor()));
            }
        }
        if (isUsed()) {
            keepCompleteRows(request);
        }
    }

    private double[] numbers(Name use) {
        Column column = table.column(use.name());
        try {
            return column.numbers();
        } catch (InputException notNumbers) {
            String mend = column.isNumeric() ? "" : " It can index a parameter, as in b[" + use.name() + "].";
            throw use.place().error("The column '" + use.name() + "' holds text. " + notNumbers.getMessage() + mend);
        }
    }

    private void keepCompleteRows(Request request) {
        Map<String, double[]> all = new LinkedHashMap<>(numbers);
        indices.forEach((name, factor) -> all.putIfAbsent(
                name,
                Arrays.stream(factor.codes())
                        .mapToDouble(code -> code == Factor.MISSING ? Double.NaN : code)
                        .toArray()));
        CompleteRows rows = new CompleteRows(all.values(), request);
        kept = rows.indices();
        for (String name : kept.length < table.rows() ? all.keySet() : Set.<String>of()) {
            BitSet missing = table.column(name).missing();
            if (!missing.isEmpty()) {
                String others = missing.cardinality() > 1 ? ", and in " + (missing.cardinality() - 1) + " more" : "";
                request.note(name + " is missing in " + table.locate(missing.nextSetBit(0)) + others + ".");
            }
        }
        numbers.replaceAll((name, column) -> rows.of(column));
        indices.replaceAll((name, factor) -> overKeptRows(factor));
    }

    /** With only the levels that those rows have. */
    private Factor overKeptRows(Factor factor) {
        int[] codes = Arrays.stream(kept).map(row -> factor.codes()[row]).toArray();
        int[] present = Arrays.stream(codes).distinct().sorted().toArray();
        return new Factor(
                Arrays.stream(present).mapToObj(factor.levels()::get).toList(),
                Arrays.stream(codes)
                        .map(code -> Arrays.binarySearch(present, code))
                        .toArray());
    }

    boolean isUsed() {
        return !numbers.isEmpty() || !indices.isEmpty();
    }

    /** Those of all the columns, used or not. */
    List<String> names() {
        return table.names();
    }

    Map<String, double[]> numbers() {
        return numbers;
    }

    /** The parts of a name whose index is a column. */
    Optional<Indexed> indexed(Name name) {
        return Indexed.of(name.name())
                .filter(parts -> names().contains(parts.index()) && !names().contains(name.name()));
    }

    Factor index(String column) {
        return Objects.requireNonNull(indices.get(column));
    }

    /** Where the user finds one of the rows that were kept. */
    String locate(int row) {
        return table.locate(kept[row]);
    }

    /** A misfit's problem, with its row and the values there of the columns that its part uses. */
    String describe(Misfit misfit) {
        List<String> columns = misfit.part().names().stream()
                .map(Name::name)
                .filter(numbers::containsKey)
                .distinct()
                .toList();
        if (columns.isEmpty() || misfit.size() != kept.length) {
            return "Here " + misfit.problem() + ".";
        }
        StringJoiner values = new StringJoiner(", ", " That row has ", ".").setEmptyValue("");
        numbers.forEach((column, cells) -> {
            String cell = column + " = " + Literal.format(cells[misfit.element()]);
            if (columns.contains(column) && !misfit.problem().startsWith(cell + " ")) {
                values.add(cell);
            }
        });
        return "In " + locate(misfit.element()) + ", " + misfit.problem() + "." + values;
    }
}
