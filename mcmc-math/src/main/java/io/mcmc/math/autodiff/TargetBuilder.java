package io.mcmc.math.autodiff;

import io.mcmc.api.Derived;
import io.mcmc.api.Gradient;
import io.mcmc.api.Pointwise;
import io.mcmc.api.Prior;
import io.mcmc.api.Quantity;
import io.mcmc.api.Replicable;
import io.mcmc.api.Request;
import io.mcmc.api.SingleMode;
import io.mcmc.api.Support;
import io.mcmc.api.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link Target} with an exact {@link Gradient} from a model that is written once against {@link Var}s.
 *
 * <pre>{@code
 * return TargetBuilder.of(request, (model, rows) -> {
 *     Var slope = model.scalar("slope", Support.REAL, "normal(0,10)");
 *     Var sigma = model.scalar("sigma", Support.POSITIVE, "exponential(1)");
 *     model.observe("y", Distributions.normal(rows.numbers("x").times(slope), sigma));
 * });
 * }</pre>
 */
public final class TargetBuilder {
    /** A model as a function of some rows. It is applied to the user's table, and again to any rows that are predicted. */
    public interface Definition {
        void define(TargetBuilder model, Rows rows);
    }

    /** @param priors those that the request gave when the model was fitted, by name */
    private record Source(Request request, Definition definition, Rows rows, Map<String, Prior> priors) {}

    /** A term of the log density: a statement, or what was added as it stands. */
    private record Term(Var logDensities, @Nullable Statement statement, boolean isObserved) {}

    private final @Nullable Source source;
    private final List<Layout.Parameter> parameters = new ArrayList<>();
    private final List<Quantity> quantities = new ArrayList<>();
    private final List<Quantity> derived = new ArrayList<>();
    private final List<Var> derivations = new ArrayList<>();
    private final List<Term> terms = new ArrayList<>();
    private final List<Statement> observed = new ArrayList<>();

    /** The observations that may be missing, by name, with how many were. */
    private final Map<String, Integer> skipped = new LinkedHashMap<>();

    /** Starts a model that holds its own data and priors. */
    public TargetBuilder() {
        this(null);
    }

    private TargetBuilder(@Nullable Source source) {
        this.source = source;
    }

    /**
     * Builds a model of a request's data and priors. What it observes is left out under {@code --prior-only}, and what it
     * observes in each row can be predicted at new ones.
     */
    public static Target of(Request request, Definition definition) {
        return defined(new Source(request, definition, new Rows(request), new HashMap<>()))
                .build();
    }

    private static TargetBuilder defined(Source source) {
        TargetBuilder model = new TargetBuilder(source);
        source.definition().define(model, source.rows());
        return model;
    }

    /** Declares a parameter, which is flat on its support until it is given a prior. */
    public Var scalar(String name, Support support) {
        return parameter(name, new Supported(List.of(name), support));
    }

    /** Declares a parameter, and adds its prior. */
    public Var scalar(String name, Prior prior) {
        return prior(scalar(name, prior.support()), Distributions.of(prior));
    }

    /** Declares a parameter with the prior that the user states for it, or else a default such as {@code "normal(0,1)"}. */
    public Var scalar(String name, Support support, String defaultPrior) {
        return scalar(name, stated(name, support, defaultPrior));
    }

    /** Declares the parameters {@code name[1]} to {@code name[size]}. */
    public Var vector(String name, int size, Support support) {
        return vector(name, numbered(size), support);
    }

    /** Declares a parameter {@code name[label]} for each label. */
    public Var vector(String name, List<String> labels, Support support) {
        return parameter(name, new Supported(elements(name, labels), support));
    }

    /** Declares a parameter {@code name[label]} for each label, and adds the same prior for each. */
    public Var vector(String name, List<String> labels, Prior prior) {
        return prior(vector(name, labels, prior.support()), Distributions.of(prior));
    }

    /** The same, with the prior that the user states for the name, or else a default. */
    public Var vector(String name, List<String> labels, Support support, String defaultPrior) {
        return vector(name, labels, stated(name, support, defaultPrior));
    }

    /** Declares a parameter with a constraint, such as a simplex. The values that obey it are given, and stored. */
    public Var parameter(String name, Constraint constraint) {
        constraint.arguments().forEach(this::own);
        List<Quantity> elements = constraint.quantities(name);
        Var values = Var.input(quantities.size(), elements.size(), this);
        parameters.add(new Layout.Parameter(name, constraint, values, quantities.size()));
        quantities.addAll(elements);
        return values;
    }

    /** Gives a parameter, or some of its elements, a distribution. It returns them, so that it can wrap a declaration. */
    public Var prior(Var parameter, Distribution distribution) {
        state(Statement.of(nameOf(parameter), parameter, distribution), false);
        return parameter;
    }

    /** The same for so many equal parts of a parameter, such as a matrix's columns, each by its index from 0. */
    public Var prior(Var parameter, int count, Function<Var, Distribution> distributions) {
        state(Statement.each(nameOf(parameter), parameter, count, distributions), false);
        return parameter;
    }

    /** Says that data follow a distribution: each element on its own, or all together if it is multivariate. */
    public void observe(String name, Var data, Distribution distribution) {
        observe(name, data, values -> Statement.of(name, values, distribution));
    }

    /** The same for so many equal parts of the data, such as rows, each with the distribution of its index from 0. */
    public void observe(String name, Var data, int count, Function<Var, Distribution> distributions) {
        observe(name, data, values -> Statement.each(name, values, count, distributions));
    }

    /** Observes a column of the rows. */
    public void observe(String column, Distribution distribution) {
        observe(column, source().rows().response(column), distribution);
    }

    /** Observes a column, with a distribution for each row's index. */
    public void observe(String column, Function<Var, Distribution> distributions) {
        observe(List.of(column), distributions);
    }

    /** Observes several columns, whose values in a row are one variate of a multivariate distribution. */
    public void observe(List<String> columns, Function<Var, Distribution> distributions) {
        Rows rows = source().rows();
        double[] values = new double[rows.size() * columns.size()];
        for (int j = 0; j < columns.size(); j++) {
            double[] column = rows.response(columns.get(j)).values();
            for (int row = 0; row < column.length; row++) {
                values[row * columns.size() + j] = column[row];
            }
        }
        observe(String.join(", ", columns), Var.of(values), rows.size(), distributions);
    }

    /** Lets the observations of this name, which must follow, be missing. Such a one keeps its row, and adds nothing. */
    public void skipMissing(String name) {
        if (observed.stream().anyMatch(each -> each.name().equals(name))) {
            throw new IllegalStateException(name + " is observed already: call skipMissing first");
        }
        skipped.put(name, 0);
    }

    private void observe(String name, Var data, Function<Var, Statement> statementOf) {
        if (!data.isConstant()) {
            throw new IllegalArgumentException(name + " depends on a parameter or an index, so it cannot be observed."
                    + " To observe in a loop, give all the data and a distribution for each index");
        }
        Statement statement = statementOf.apply(data);
        if (statement.repeatsValues()) {
            throw new IllegalArgumentException(name + " has fewer values than its distribution has arguments");
        }
        BitSet gaps = skipped.containsKey(name) ? statement.missing() : new BitSet();
        if (!gaps.isEmpty()) {
            skipped.merge(name, gaps.cardinality(), Integer::sum);
            statement = statementOf.apply(statement.filledIn(gaps)).withGaps(gaps);
        }
        observed.add(statement);
        state(statement, true);
    }

    private void state(Statement statement, boolean isObserved) {
        terms.add(new Term(own(statement.logDensities()), statement, isObserved));
    }

    /** Adds the sum of some terms to the log density. They stay there under {@code --prior-only}. */
    public void add(Var logDensities) {
        terms.add(new Term(own(logDensities), null, false));
    }

    /** Reports a value with each draw. A vector's elements are numbered from 1. */
    public void derive(String name, Var value) {
        report(value.size() == 1 ? List.of(name) : elements(name, numbered(value.size())), value);
    }

    /** Reports a vector with each draw, as {@code name[label]}. */
    public void derive(String name, List<String> labels, Var value) {
        if (labels.size() != value.size()) {
            throw new IllegalArgumentException(
                    name + " has " + value.size() + " elements for " + labels.size() + " labels");
        }
        report(elements(name, labels), value);
    }

    private void report(List<String> names, Var value) {
        derivations.add(own(value));
        int next = 0;
        for (Var part : value.form == Form.JOIN ? value.operands : new Var[] {value}) {
            Quantity.Kind kind = part.isConstant()
                    ? Quantity.Kind.CONSTANT
                    : Dependence.isIndicator(part) ? Quantity.Kind.EVENT : Quantity.Kind.NUMBER;
            for (int i = 0; i < part.size(); i++) {
                derived.add(new Quantity(names.get(next++), Support.REAL, kind));
            }
        }
    }

    /**
     * The model so far. It is also a {@link Gradient} and {@link Derived}, has a {@link SingleMode} if that can be proved,
     * and is {@link Pointwise} and {@link Replicable} if it observes anything.
     *
     * @throws InputException if data are missing, or outside their distribution's support
     */
    public Target build() {
        Layout layout = layout();
        boolean priorOnly =
                source != null && !observed.isEmpty() && source.request().priorOnly();
        Optional<Rows> rows = source != null && source.rows().isUsed() ? Optional.of(source.rows()) : Optional.empty();
        Terms parts = new Terms();
        List<Var> sums = new ArrayList<>();
        int added = 0;
        for (Term term : terms) {
            if (term.statement() == null) {
                parts.add("added term " + ++added, term.logDensities());
            } else if (!term.isObserved()) {
                parts.add(term.statement());
            }
            if (!(priorOnly && term.isObserved())) {
                sums.add(term.logDensities().sum());
            }
        }
        List<Blame.Named> statements = Blame.named(parts.statements(), observed, rows);
        for (Blame.Named each : statements) {
            Blame.requirePossible(each);
        }
        for (Terms.Other each : parts.others()) {
            Blame.requireFinite(each);
        }
        if (priorOnly) {
            Normalisation.requireHeld(layout, Var.join(sums));
            if (!parts.areAllPriors()) {
                source().request()
                        .warn("Only what the model observes is left out. If the terms that it adds hold data, these"
                                + " are not draws from the prior.");
            }
        }
        noteGaps();
        return BuiltTarget.of(new BuiltTarget.Parts(
                layout,
                Var.join(sums),
                List.copyOf(derived),
                Var.join(derivations),
                parts,
                priorOnly ? statements.subList(0, parts.statements().size()) : statements,
                observed.isEmpty()
                        ? Optional.empty()
                        : Optional.of(
                                new Likelihood(observed, rows.map(Rows::size).orElse(0), layout.size())),
                rows.isEmpty() ? Optional.empty() : NewRows.of(rows.get(), layout, observed, this::appliedTo)));
    }

    private void noteGaps() {
        for (Map.Entry<String, Integer> each : skipped.entrySet()) {
            if (observed.stream().noneMatch(statement -> statement.name().equals(each.getKey()))) {
                throw new IllegalStateException("skipMissing names " + each.getKey() + ", which is never observed");
            }
            if (source != null && each.getValue() > 0) {
                source.request()
                        .note("Missing values of " + each.getKey() + " add nothing to the likelihood: "
                                + each.getValue() + " in all.");
            }
        }
    }

    private TargetBuilder appliedTo(Rows rows) {
        return defined(new Source(source().request(), source().definition(), rows, source().priors()));
    }

    Layout layout() {
        return new Layout(parameters, quantities);
    }

    List<Statement> observed() {
        return observed;
    }

    private Source source() {
        if (source == null) {
            throw new IllegalStateException("columns and stated priors come from a request: use TargetBuilder.of");
        }
        return source;
    }

    private Prior stated(String name, Support support, String defaultPrior) {
        return source().priors()
                .computeIfAbsent(name, absent -> source().request().priors().get(name, support, defaultPrior));
    }

    private String nameOf(Var parameter) {
        if (!Dependence.isSelection(own(parameter))) {
            throw new IllegalArgumentException("a prior is of a parameter itself, or of some of its elements. The"
                    + " density of a function of it needs a Jacobian, and is given to add");
        }
        Set<Var> inputs = Dependence.inputs(List.of(parameter));
        for (int i = parameters.size() - 1; ; i--) {
            if (inputs.contains(parameters.get(i).values())) {
                return "the prior of " + parameters.get(i).name();
            }
        }
    }

    private Var own(Var value) {
        if (value.owner != null && value.owner != this) {
            throw new IllegalArgumentException("this value comes from the parameters of another model");
        }
        if (!value.loops.isEmpty()) {
            throw new IllegalArgumentException("a value that depends on a loop's index is used outside that loop");
        }
        return value;
    }

    private static List<String> elements(String name, List<String> labels) {
        List<String> names = new ArrayList<>();
        for (String label : labels) {
            names.add(name + "[" + label + "]");
        }
        return names;
    }

    private static List<String> numbered(int size) {
        List<String> labels = new ArrayList<>();
        for (int i = 1; i <= size; i++) {
            labels.add(Integer.toString(i));
        }
        return labels;
    }
}
