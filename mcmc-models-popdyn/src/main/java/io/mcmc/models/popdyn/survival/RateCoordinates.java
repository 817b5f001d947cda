package io.mcmc.models.popdyn.survival;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Gradient;
import io.mcmc.api.Quantity;
import io.mcmc.api.Support;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.simd.Elementary;
import java.util.Arrays;
import java.util.List;

/**
 * A posterior of rates over their probits, with each {@link Ridge} straightened. A rate near 1 has an exponential tail
 * in its logit, where independence proposals stick; in its probit the tail is no heavier than a normal's.
 */
final class RateCoordinates implements Coordinates, Gradient {
    private final Gradient posterior;
    private final Support[] supports;
    private final List<Ridge> ridges;
    private final double logVolume;

    /** A ridge is left as it is if a prior bounds one of its rates. */
    RateCoordinates(Gradient posterior, List<Quantity> rates, List<Ridge> ridges) {
        this.posterior = posterior;
        supports = rates.stream().map(Quantity::support).toArray(Support[]::new);
        logVolume = Arrays.stream(supports)
                .mapToDouble(each -> Math.log(each.upper() - each.lower()))
                .sum();
        this.ridges = ridges.stream()
                .filter(ridge -> ridge.members().allMatch(i -> supports[i].equals(Support.UNIT)))
                .toList();
    }

    @Override
    public int dimension() {
        return supports.length;
    }

    @Override
    public void toParameters(double[] point, double[] values) {
        for (int i = 0; i < supports.length; i++) {
            values[i] = rate(i, point[i]);
        }
        for (Ridge ridge : ridges) {
            ridge.toRates(values);
        }
    }

    @Override
    public void toPoint(double[] values, double[] point) {
        double[] products = values.clone();
        ridges.forEach(ridge -> ridge.toProducts(products));
        Arrays.setAll(point, i -> StandardNormal.quantile((products[i] - supports[i].lower()) / width(i)));
    }

    private double width(int i) {
        return supports[i].upper() - supports[i].lower();
    }

    private double rate(int i, double probit) {
        return supports[i].lower() + width(i) * StandardNormal.cdf(probit);
    }

    @Override
    public double logDensity(double[] point) {
        return logDensity(point, new double[point.length]);
    }

    @Override
    public double logDensity(double[] point, double[] gradient) {
        double[] products = new double[supports.length];
        double logDensity = logVolume;
        for (int i = 0; i < supports.length; i++) {
            products[i] = rate(i, point[i]);
            logDensity += StandardNormal.logDensity(point[i]);
        }
        double[] rates = products.clone();
        for (Ridge ridge : ridges) {
            logDensity += ridge.toRates(rates);
        }
        logDensity += posterior.logDensity(rates, gradient);
        for (Ridge ridge : ridges) {
            ridge.pullBack(products, rates, gradient);
        }
        for (int i = 0; i < supports.length; i++) {
            gradient[i] = gradient[i] * width(i) * Elementary.exp(StandardNormal.logDensity(point[i])) - point[i];
        }
        return Double.isFinite(logDensity) ? logDensity : Double.NEGATIVE_INFINITY;
    }
}
