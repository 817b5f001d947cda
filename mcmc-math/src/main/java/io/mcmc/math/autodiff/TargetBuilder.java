package io.mcmc.math.autodiff;

import io.mcmc.api.Derived;
import io.mcmc.api.Gradient;
import io.mcmc.api.Prior;
import io.mcmc.api.Quantity;
import io.mcmc.api.SingleMode;
import io.mcmc.api.Support;
import io.mcmc.api.Target;
import io.mcmc.math.graph.Curvature;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Builds a {@link Target} with an exact {@link Gradient} from a log density that is written once against {@link Var}s.
 *
 * <pre>{@code
 * TargetBuilder model = new TargetBuilder();
 * Var mu = model.scalar("mu", request.priors().get("mu", Support.REAL, "normal(0,10)"));
 * Var sigma = model.scalar("sigma", request.priors().get("sigma", Support.POSITIVE, "exponential(1)"));
 * model.add(LogDensities.normal(Var.of(y), mu, sigma));
 * return model.build();
 * }</pre>
 */
public final class TargetBuilder {
    private static final List<String> LOG_CONCAVE =
            List.of("normal", "std_normal", "logistic", "exponential", "uniform");

    private final List<Quantity> parameters = new ArrayList<>();
    private final List<Quantity> derived = new ArrayList<>();
    private final List<Var> derivations = new ArrayList<>();
    private final List<Var> terms = new ArrayList<>();

    /** Starts a model with no parameters and no terms. */
    public TargetBuilder() {}

    /** Declares a parameter, which is flat on its support until a term is added for it. */
    public Var scalar(String name, Support support) {
        parameters.add(Quantity.within(name, support));
        return Var.input(parameters.size() - 1, 1, this);
    }

    /** Declares a parameter, and adds its prior. */
    public Var scalar(String name, Prior prior) {
        return withPrior(scalar(name, prior.support()), prior);
    }

    /** Declares the parameters {@code name[1]} to {@code name[size]}. */
    public Var vector(String name, int size, Support support) {
        return vector(name, numbered(size), support);
    }

    /** Declares a parameter {@code name[label]} for each label. */
    public Var vector(String name, List<String> labels, Support support) {
        int start = parameters.size();
        addElements(parameters, name, labels, support);
        return Var.input(start, labels.size(), this);
    }

    /** Declares a parameter {@code name[label]} for each label, and adds the same prior for each. */
    public Var vector(String name, List<String> labels, Prior prior) {
        return withPrior(vector(name, labels, prior.support()), prior);
    }

    /** Adds the sum of some terms to the log density. */
    public void add(Var logDensities) {
        terms.add(own(logDensities).sum());
    }

    /** Reports a value with each draw. A vector's elements are numbered from 1. */
    public void derive(String name, Var value) {
        if (value.size() == 1) {
            derived.add(value.isConstant() ? Quantity.constant(name) : Quantity.real(name));
            derivations.add(own(value));
        } else {
            derive(name, numbered(value.size()), value);
        }
    }

    /** Reports a vector with each draw, as {@code name[label]}. */
    public void derive(String name, List<String> labels, Var value) {
        if (labels.size() != value.size()) {
            throw new IllegalArgumentException(
                    name + " has " + value.size() + " elements for " + labels.size() + " labels");
        }
        addElements(derived, name, labels, Support.REAL);
        derivations.add(own(value));
    }

    /** The model so far. It is also a {@link Gradient} and {@link Derived}, and has a {@link SingleMode} if that can be proved. */
    public Target build() {
        return new RecordedTarget(
                List.copyOf(parameters),
                List.copyOf(derived),
                new Calculation(Var.join(terms.toArray(new Var[0])), parameters.size()),
                new Calculation(Var.join(derivations.toArray(new Var[0])), parameters.size()));
    }

    private Var own(Var value) {
        if (value.owner != null && value.owner != this) {
            throw new IllegalArgumentException("this value comes from the parameters of another model");
        }
        return value;
    }

    private Var withPrior(Var parameter, Prior prior) {
        Curvature curvature = LOG_CONCAVE.contains(prior.family()) ? Curvature.CONCAVE : Curvature.UNKNOWN;
        add(Var.apply(new OwnFunction(prior::logDensity, prior::slope, curvature), parameter));
        return parameter;
    }

    private static void addElements(List<Quantity> quantities, String name, List<String> labels, Support support) {
        for (String label : labels) {
            quantities.add(Quantity.within(name + "[" + label + "]", support));
        }
    }

    private static List<String> numbered(int size) {
        List<String> labels = new ArrayList<>();
        for (int i = 1; i <= size; i++) {
            labels.add(Integer.toString(i));
        }
        return labels;
    }

    private record RecordedTarget(
            List<Quantity> parameters, List<Quantity> derived, Calculation density, Calculation derivation)
            implements Target, Gradient, Derived, SingleMode {
        @Override
        public boolean hasSingleMode() {
            return density.isConcave();
        }

        @Override
        public double logDensity(double[] point) {
            return density.logDensity(point);
        }

        @Override
        public double logDensity(double[] point, double[] gradient) {
            return density.logDensity(point, gradient);
        }

        @Override
        public void derive(double[] draw, RandomGenerator random) {
            derivation.evaluate(draw, draw, parameters.size());
        }
    }
}
