package io.mcmc.math.autodiff;

import io.mcmc.math.catalogue.Univariate;
import io.mcmc.math.graph.Formula;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** An entry of the catalogue with its arguments. */
record CatalogueDistribution(Univariate family, List<Var> arguments) implements Distribution {
    @Override
    public String name() {
        return family.label();
    }

    @Override
    public boolean isUnivariate() {
        return true;
    }

    @Override
    public boolean isDiscrete() {
        return family.isDiscrete();
    }

    @Override
    public Var logDensity(Var x) {
        return apply(family.logDensity(), x).asDensityOf(this, x);
    }

    @Override
    public Optional<Var> logMass(Var lower, Var upper) {
        return family.isCircular() ? Optional.empty() : Optional.of(apply(family.logMass(), lower, upper));
    }

    @Override
    public void draw(double[][] values, RandomGenerator random, double[] variate) {
        variate[0] = family.draw(random, scalars(values));
    }

    @Override
    public void mean(double[][] values, double[] mean) {
        mean[0] = family.mean(scalars(values));
    }

    @Override
    public Optional<String> fault(double[] variate, double[][] values) {
        return family.fault(variate[0], scalars(values));
    }

    @Override
    public Optional<String> dataFault(double[] variate, double[][] values, boolean[] known) {
        double[] scalars = scalars(values);
        Optional<String> fault = family.variateFault(variate[0], scalars);
        for (int j = 0; j < known.length && fault.isEmpty(); j++) {
            Optional<String> wanted = known[j] ? family.argumentFault(j, scalars) : Optional.empty();
            if (wanted.isPresent()) {
                String name = family.argumentNames().get(j);
                fault = Optional.of("is given " + family.usage() + " with "
                        + (Double.isNaN(scalars[j])
                                ? name + " missing"
                                : name + " = " + scalars[j] + ", which must be " + wanted.get()));
            }
        }
        return fault;
    }

    private Var apply(Formula formula, Var... first) {
        List<Var> operands = new ArrayList<>(List.of(first));
        operands.addAll(arguments);
        return Var.apply(formula, operands.toArray(new Var[0]));
    }

    private static double[] scalars(double[][] values) {
        double[] scalars = new double[values.length];
        for (int i = 0; i < scalars.length; i++) {
            scalars[i] = values[i][0];
        }
        return scalars;
    }
}
