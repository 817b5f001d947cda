package io.mcmc.math.compile;

import io.mcmc.math.graph.Columns;
import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import io.mcmc.math.graph.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads what a loop adds for each row as a sum of terms, each a column of data times steady values, and perhaps times
 * the square of another such sum. A value is steady if it depends on the row only through indices, as a group's effect does.
 */
final class Polynomial {
    /** Factoring a wider matrix would take longer than most fits. */
    private static final int MOST_TERMS = 256;

    /** The indices of the factors that stand for a value itself, and for its reciprocal. */
    static final int VALUE = -1;

    static final int RECIPROCAL = -2;

    /** A steady value, its reciprocal, or the element of an array at an index. */
    record Factor(Node node, int index) {}

    /** @param columns multiplied together; none for a term that is the same in all rows */
    record Term(double constant, List<double[]> columns, List<Factor> factors, List<Term> squared) {
        Term times(Term other) {
            return new Term(
                    constant * other.constant,
                    both(columns, other.columns),
                    both(factors, other.factors),
                    both(squared, other.squared));
        }

        /** The product of its columns, without its constant. It may be shared: do not change it. */
        double[] column(int rows) {
            double[] product = columns.isEmpty() ? new double[rows] : columns.get(0);
            if (columns.isEmpty()) {
                java.util.Arrays.fill(product, 1);
            }
            for (int j = 1; j < columns.size(); j++) {
                product = Columns.apply(Op.MULTIPLY, rows, product, columns.get(j));
            }
            return product;
        }
    }

    private final Rows rows;
    private final Set<Node> steady = new HashSet<>();
    private final Map<Node, List<Term>> expansions = new HashMap<>();

    private Polynomial(Rows rows) {
        this.rows = rows;
    }

    /** @param steady takes the loop's own steady statements */
    static Optional<List<Term>> of(Rows rows, Set<Node> steady) {
        Polynomial polynomial = new Polynomial(rows);
        List<Term> sum = new ArrayList<>();
        for (Node node : Rewriter.body(rows.loop()).statements()) {
            if (node.op() == Op.TARGET) {
                List<Term> terms = polynomial.terms(node.operand(1));
                if (terms.isEmpty()) {
                    return Optional.empty();
                }
                sum.addAll(terms);
            } else if (node.op().isPure() || node.op() == Op.LOAD || node.op() == Op.ROW_PRODUCT) {
                polynomial.read(node);
            } else {
                return Optional.empty();
            }
        }
        steady.addAll(polynomial.steady);
        return Optional.of(sum);
    }

    private boolean isSteady(Node node) {
        return steady.contains(node) || node.block() != Rewriter.body(rows.loop());
    }

    private void read(Node node) {
        boolean isRead = rows.reads().contains(node);
        if (isRead ? node.type() == Type.INTEGER : node.operands().stream().allMatch(this::isSteady)) {
            steady.add(node);
            return;
        }
        List<Term> terms = isRead ? termsOfData(node) : expand(node);
        expansions.put(node, terms.size() <= MOST_TERMS ? terms : List.of());
    }

    /** None if the value has no such form. */
    private List<Term> terms(Node node) {
        if (node.isConstant()) {
            return List.of(new Term(node.value(), List.of(), List.of(), List.of()));
        }
        return isSteady(node) ? single(new Factor(node, VALUE)) : expansions.getOrDefault(node, List.of());
    }

    private static List<Term> single(Factor factor) {
        return List.of(new Term(1, List.of(), List.of(factor), List.of()));
    }

    private List<Term> termsOfData(Node read) {
        List<Term> terms = new ArrayList<>();
        for (double[] column : rows.columns(read)) {
            List<Factor> factors =
                    read.op() == Op.READ ? List.of() : List.of(new Factor(read.operand(0), terms.size()));
            terms.add(new Term(1, List.of(column), factors, List.of()));
        }
        return terms;
    }

    private List<Term> expand(Node node) {
        List<Term> a = terms(node.operand(0));
        Node last = node.operand(node.operands().size() - 1);
        List<Term> b = terms(last);
        if (a.isEmpty() || b.isEmpty()) {
            return List.of();
        }
        List<Term> minusOne = List.of(new Term(-1, List.of(), List.of(), List.of()));
        return switch (node.op()) {
            case ADD -> both(a, b);
            case SUBTRACT -> both(a, product(b, minusOne));
            case NEGATE -> product(a, minusOne);
            case MULTIPLY -> product(a, b);
            case DIVIDE -> isSteady(last) ? product(a, single(new Factor(last, RECIPROCAL))) : overColumn(a, last);
            case SQUARE -> hasSquare(a) ? List.of() : List.of(new Term(1, List.of(), List.of(), a));
            default -> List.of();
        };
    }

    private List<Term> overColumn(List<Term> terms, Node divisor) {
        if (divisor.op() != Op.READ || !rows.reads().contains(divisor)) {
            return List.of();
        }
        double[] reciprocals = Columns.apply(Op.DIVIDE, rows.count(), new double[] {1}, rows.columns(divisor)[0]);
        return product(terms, List.of(new Term(1, List.of(reciprocals), List.of(), List.of())));
    }

    /** Two sums are not multiplied out, since their terms might then cancel. */
    private static List<Term> product(List<Term> a, List<Term> b) {
        List<Term> terms = new ArrayList<>();
        if ((a.size() == 1 || b.size() == 1) && !(hasSquare(a) && hasSquare(b))) {
            for (Term first : a) {
                for (Term second : b) {
                    terms.add(first.times(second));
                }
            }
        }
        return terms;
    }

    static boolean hasSquare(List<Term> terms) {
        return terms.stream().anyMatch(term -> !term.squared().isEmpty());
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
