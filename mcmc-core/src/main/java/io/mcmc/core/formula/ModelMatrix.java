package io.mcmc.core.formula;

import io.mcmc.api.Factor;
import io.mcmc.api.InputException;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Call;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/** The columns that a sum of terms gives, named and coded as by R's {@code model.matrix} with treatment contrasts. */
final class ModelMatrix {
    static final int MOST_LEVELS = 5_000;
    static final int MOST_COLUMNS = 100_001;

    /** Counts only the cells that have to be made, since a plain column is shared with the table. */
    static final long MOST_CELLS = 500_000_000;

    private static final String INTERCEPT = "(Intercept)";

    private final Terms terms;
    private final Frame frame;
    private final Map<Integer, Factor> factors = new HashMap<>();
    private final Map<Integer, List<double[]>> numbers = new HashMap<>();
    private final Map<String, double[]> columns = new LinkedHashMap<>();
    private final Map<String, String> baselines = new LinkedHashMap<>();

    /** One of the columns that a variable brings to a term: a level's indicator, or else numbers. */
    private record Part(String name, int level, int[] codes, double[] values) {
        void multiplyInto(double[] product) {
            for (int row = 0; row < codes.length; row++) {
                product[row] = codes[row] == level ? product[row] : 0;
            }
            for (int row = 0; row < values.length; row++) {
                product[row] *= values[row];
            }
        }
    }

    ModelMatrix(Terms terms, Frame frame) {
        this.terms = terms;
        this.frame = frame;
        List<List<List<Part>>> planned = plan();
        if (terms.intercept()) {
            add(List.of(), INTERCEPT);
        }
        for (List<List<Part>> term : planned) {
            addCombinations(term);
        }
    }

    List<String> names() {
        return List.copyOf(columns.keySet());
    }

    List<double[]> columns() {
        return List.copyOf(columns.values());
    }

    /** The level that has no column, for each factor that has such a level. */
    Map<String, String> baselines() {
        return baselines;
    }

    /** For each term, the parts of each variable. The limits are checked here, before any column is made. */
    private List<List<List<Part>>> plan() {
        List<List<List<Part>>> planned = new ArrayList<>();
        Map<Integer, List<List<Integer>>> earlierTerms = new HashMap<>();
        boolean spansConstant = terms.intercept();
        double width = terms.intercept() ? 1 : 0;
        double cells = 0;
        for (List<Integer> term : terms.terms()) {
            List<List<Part>> parts = new ArrayList<>();
            double termWidth = 1;
            boolean made = term.size() > 1;
            for (int index : term) {
                List<Part> ofVariable;
                if (frame.isFactor(terms.variables().get(index))) {
                    boolean contrast = term.size() == 1 ? spansConstant : hasMargin(term, index, earlierTerms);
                    spansConstant |= term.size() == 1;
                    ofVariable = indicators(index, contrast);
                    made = true;
                } else {
                    ofVariable = numeric(index);
                }
                parts.add(ofVariable);
                termWidth *= ofVariable.size();
            }
            width += termWidth;
            cells += made ? termWidth * frame.rows().size() : 0;
            if (width > MOST_COLUMNS || cells > MOST_CELLS) {
                throw new InputException("With the term " + terms.label(term) + " the model matrix passes the limit of "
                        + MOST_COLUMNS + " columns or " + MOST_CELLS + " cells. Use fewer interactions or levels.");
            }
            planned.add(parts);
            for (int index : term) {
                earlierTerms.putIfAbsent(index, new ArrayList<>());
                Objects.requireNonNull(earlierTerms.get(index)).add(term);
            }
        }
        return planned;
    }

    /** Whether an earlier term contains all of an interaction but the given variable. */
    private static boolean hasMargin(List<Integer> term, Integer variable, Map<Integer, List<List<Integer>>> earlier) {
        List<Integer> rest = new ArrayList<>(term);
        rest.remove(variable);
        for (List<Integer> candidate : earlier.getOrDefault(rest.get(0), List.of())) {
            if (candidate.containsAll(rest)) {
                return true;
            }
        }
        return false;
    }

    private List<Part> indicators(int index, boolean contrast) {
        Expression variable = terms.variables().get(index);
        String name = variable.deparse();
        Factor factor = factors.computeIfAbsent(index, unseen -> frame.factor(variable));
        List<String> levels = factor.levels();
        if (levels.size() < 2) {
            throw new InputException("The factor " + name + " has only one level, '" + levels.get(0)
                    + "', in the rows used. Take it out of the formula.");
        }
        if (levels.size() > MOST_LEVELS) {
            throw new InputException("The factor " + name + " has " + levels.size() + " levels, and the limit is "
                    + MOST_LEVELS + ". Take it out of the formula, or make it a group: (1 | " + name + ").");
        }
        if (contrast) {
            baselines.put(name, levels.get(0));
        }
        List<Part> parts = new ArrayList<>();
        for (int level = contrast ? 1 : 0; level < levels.size(); level++) {
            parts.add(new Part(name + levels.get(level), level, factor.codes(), new double[0]));
        }
        return parts;
    }

    private List<Part> numeric(int index) {
        Expression variable = terms.variables().get(index);
        List<double[]> values = numbers.get(index);
        if (values == null) {
            values = Transforms.isPoly(variable) ? poly((Call) variable) : List.of(frame.numbers(variable));
            numbers.put(index, values);
        }
        List<Part> parts = new ArrayList<>();
        for (double[] column : values) {
            String suffix = values.size() > 1 ? Integer.toString(parts.size() + 1) : "";
            parts.add(new Part(variable.deparse() + suffix, 0, new int[0], column));
        }
        return parts;
    }

    private List<double[]> poly(Call call) {
        List<double[]> basis = new Transforms(frame).poly(call);
        basis.forEach(column -> frame.finite(column, call.deparse()));
        return basis;
    }

    /** Adds a column for each way to pick one part of each variable, the first variable varying fastest. */
    private void addCombinations(List<List<Part>> term) {
        int count = 1;
        for (List<Part> parts : term) {
            count *= parts.size();
        }
        for (int combination = 0; combination < count; combination++) {
            List<Part> picked = new ArrayList<>();
            StringJoiner name = new StringJoiner(":");
            int rest = combination;
            for (List<Part> parts : term) {
                Part part = parts.get(rest % parts.size());
                rest /= parts.size();
                picked.add(part);
                name.add(part.name);
            }
            add(picked, name.toString());
        }
    }

    private void add(List<Part> parts, String name) {
        boolean shared = parts.size() == 1 && parts.get(0).codes.length == 0;
        if (columns.put(name, shared ? parts.get(0).values : product(parts, name)) != null) {
            throw new InputException(
                    "Two columns of the model matrix would both be named '" + name + "'. Rename a column or a level.");
        }
    }

    private double[] product(List<Part> parts, String name) {
        double[] product = new double[frame.rows().size()];
        Arrays.fill(product, 1);
        for (Part part : parts) {
            part.multiplyInto(product);
        }
        return parts.size() > 1 ? frame.finite(product, name) : product;
    }
}
