package io.mcmc.math.autodiff;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A finite mixture of univariate distributions. Its arguments are the weights one by one, and then each part's. */
public final class Mixture implements Distribution {
    /** Weights that were rounded may miss a sum of 1 by this much. */
    private static final double ROUNDING = 1e-4;

    private final List<Distribution> parts;
    private final List<Var> arguments = new ArrayList<>();

    private Mixture(List<Var> weights, List<Distribution> parts) {
        this.parts = parts;
        arguments.addAll(weights);
        for (Distribution part : parts) {
            if (!part.isUnivariate() || part.isDiscrete() != parts.get(0).isDiscrete()) {
                throw new IllegalArgumentException("a mixture's parts are univariate, and all or none are discrete");
            }
            arguments.addAll(part.arguments());
        }
    }

    /** The weights are a simplex, with an element for each part. */
    public static Distribution of(Var weights, Distribution... parts) {
        if (weights.size() != parts.length || parts.length == 0) {
            throw new IllegalArgumentException(weights.size() + " weights do not match " + parts.length + " parts");
        }
        return new Mixture(
                IntStream.range(0, parts.length).mapToObj(weights::at).toList(), List.of(parts));
    }

    @Override
    public String name() {
        return "mixture";
    }

    @Override
    public List<Var> arguments() {
        return Collections.unmodifiableList(arguments);
    }

    @Override
    public boolean isUnivariate() {
        return true;
    }

    @Override
    public boolean isDiscrete() {
        return parts.get(0).isDiscrete();
    }

    @Override
    public Var logDensity(Var x) {
        return mixed(parts.stream().map(part -> part.logDensity(x)).toList()).asDensityOf(this, x);
    }

    @Override
    public Optional<Var> logMass(Var lower, Var upper) {
        List<Var> masses = parts.stream()
                .flatMap(part -> part.logMass(lower, upper).stream())
                .toList();
        return masses.size() == parts.size() ? Optional.of(mixed(masses)) : Optional.empty();
    }

    /** It is NaN unless the weights sum to 1. */
    private Var mixed(List<Var> logs) {
        Var excess = Var.join(arguments.subList(0, parts.size())).sum().minus(1);
        Var check =
                Var.ifElse(excess.apply(Unary.ABS).apply(Binary.LESS, Var.of(ROUNDING)), Var.of(0), Var.of(Double.NaN));
        Var total = logs.get(0).plus(arguments.get(0).log().plus(check));
        for (int k = 1; k < logs.size(); k++) {
            total = total.apply(
                    Binary.LOG_SUM_EXP, logs.get(k).plus(arguments.get(k).log()));
        }
        return total;
    }

    @Override
    public void draw(double[][] values, RandomGenerator random, double[] variate) {
        int part = 0;
        for (double rest = random.nextDouble() - values[0][0]; rest >= 0 && part + 1 < parts.size(); ) {
            rest -= values[++part][0];
        }
        parts.get(part).draw(of(part, values), random, variate);
    }

    @Override
    public void mean(double[][] values, double[] mean) {
        double sum = 0;
        for (int k = 0; k < parts.size(); k++) {
            parts.get(k).mean(of(k, values), mean);
            sum += values[k][0] * mean[0];
        }
        mean[0] = sum;
    }

    @Override
    public Optional<String> fault(double[] variate, double[][] values) {
        double sum =
                IntStream.range(0, parts.size()).mapToDouble(k -> values[k][0]).sum();
        return Math.abs(sum - 1) < ROUNDING
                ? inEveryPart(k -> parts.get(k).fault(variate, of(k, values)))
                : Optional.of("is given a mixture whose weights sum to " + sum + ", not 1");
    }

    @Override
    public Optional<String> dataFault(double[] variate, double[][] values, boolean[] known) {
        return inEveryPart(k ->
                parts.get(k).dataFault(variate, of(k, values), Arrays.copyOfRange(known, start(k), start(k + 1))));
    }

    private Optional<String> inEveryPart(IntFunction<Optional<String>> fault) {
        return IntStream.range(0, parts.size()).allMatch(k -> fault.apply(k).isPresent())
                ? fault.apply(0)
                : Optional.empty();
    }

    private double[][] of(int part, double[][] values) {
        return Arrays.copyOfRange(values, start(part), start(part + 1));
    }

    /** The place of a part's first argument. */
    private int start(int part) {
        int start = parts.size();
        for (int k = 0; k < part; k++) {
            start += parts.get(k).arguments().size();
        }
        return start;
    }
}
