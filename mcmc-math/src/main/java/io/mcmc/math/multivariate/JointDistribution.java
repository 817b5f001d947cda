package io.mcmc.math.multivariate;

import io.mcmc.math.autodiff.Distribution;
import io.mcmc.math.autodiff.Var;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The distribution of one variate of a fixed size. At invalid arguments, its draws and its mean are NaN. */
abstract class JointDistribution implements Distribution {
    private final String name;
    private final int size;
    private final List<Var> arguments;

    JointDistribution(String name, int size, Var... arguments) {
        if (size < 1) {
            throw new IllegalArgumentException(name + " needs a variate of at least 1 element");
        }
        this.name = name;
        this.size = size;
        this.arguments = List.of(arguments);
    }

    /** The log density of a variate of the right size. */
    abstract Var logDensityOf(Var x);

    abstract Optional<String> argumentFault(double[][] arguments);

    /** For a variate whose elements are finite, at valid arguments. */
    abstract Optional<String> variateFault(double[] variate, double[][] arguments);

    /** A draw at valid arguments. */
    abstract double[] sample(double[][] arguments, RandomGenerator random);

    /** The mean at valid arguments. */
    abstract double[] expectation(double[][] arguments);

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final List<Var> arguments() {
        return arguments;
    }

    @Override
    public final boolean isUnivariate() {
        return false;
    }

    @Override
    public boolean isDiscrete() {
        return false;
    }

    @Override
    public final Var logDensity(Var x) {
        if (x.size() != size) {
            throw new IllegalArgumentException(
                    "this " + name + " is of one variate of " + size + (size == 1 ? " element" : " elements") + ", not "
                            + x.size() + ". For several variates, use a loop.");
        }
        return logDensityOf(x).asDensityOf(this, x);
    }

    @Override
    public final Optional<Var> logMass(Var lower, Var upper) {
        return Optional.empty();
    }

    @Override
    public final void draw(double[][] values, RandomGenerator random, double[] variate) {
        System.arraycopy(argumentFault(values).isEmpty() ? sample(values, random) : undefined(), 0, variate, 0, size);
    }

    @Override
    public final void mean(double[][] values, double[] mean) {
        System.arraycopy(argumentFault(values).isEmpty() ? expectation(values) : undefined(), 0, mean, 0, size);
    }

    @Override
    public final Optional<String> fault(double[] variate, double[][] values) {
        return argumentFault(values)
                .or(() -> unless(
                        Doubles.areFinite(variate),
                        size == 1 ? "is missing or infinite" : "has a missing or infinite element"))
                .or(() -> variateFault(variate, values));
    }

    @Override
    public final Optional<String> dataFault(double[] variate, double[][] values, boolean[] known) {
        return Distribution.super.dataFault(variate, values, known).or(() -> supportFault(variate));
    }

    /** What is wrong with a variate whatever the arguments are. */
    Optional<String> supportFault(double[] variate) {
        return Optional.empty();
    }

    final double[] undefined() {
        double[] values = new double[size];
        Arrays.fill(values, Double.NaN);
        return values;
    }

    static Optional<String> unless(boolean holds, String fault) {
        return holds ? Optional.empty() : Optional.of(fault);
    }

    /** Returns an argument that must be a scalar. */
    static Var scalar(Var argument, String what) {
        if (argument.size() != 1) {
            throw new IllegalArgumentException(what + " must be a scalar, not " + argument.size() + " elements");
        }
        return argument;
    }
}
