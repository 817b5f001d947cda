package io.mcmc.models.popdyn.survival;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Gradient;
import io.mcmc.api.Quantity;
import io.mcmc.api.Support;
import io.mcmc.models.popdyn.common.LogProduct;
import io.mcmc.sampling.Bounds;
import java.util.Arrays;
import java.util.List;

/** A posterior of rates over their logits, with each {@link Ridge} straightened. */
final class RateCoordinates implements Coordinates, Gradient {
    private final Gradient posterior;
    private final Support[] supports;
    private final List<Ridge> ridges;

    /** A ridge is left as it is if a prior bounds one of its rates. */
    RateCoordinates(Gradient posterior, List<Quantity> rates, List<Ridge> ridges) {
        this.posterior = posterior;
        supports = rates.stream().map(Quantity::support).toArray(Support[]::new);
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
            values[i] = Bounds.value(supports[i], point[i]);
        }
        for (Ridge ridge : ridges) {
            ridge.toRates(values);
        }
    }

    @Override
    public void toPoint(double[] values, double[] point) {
        double[] products = values.clone();
        ridges.forEach(ridge -> ridge.toProducts(products));
        Arrays.setAll(point, i -> Bounds.coordinate(supports[i], products[i]));
    }

    @Override
    public double logDensity(double[] point) {
        return logDensity(point, new double[point.length]);
    }

    @Override
    public double logDensity(double[] point, double[] gradient) {
        double[] products = new double[supports.length];
        double[] stretches = new double[supports.length];
        LogProduct jacobian = new LogProduct();
        for (int i = 0; i < supports.length; i++) {
            Support support = supports[i];
            products[i] = Bounds.value(support, point[i]);
            stretches[i] = (products[i] - support.lower())
                    * (support.upper() - products[i])
                    / (support.upper() - support.lower());
            jacobian.times(stretches[i]);
        }
        double[] rates = products.clone();
        double logDensity = jacobian.log();
        for (Ridge ridge : ridges) {
            logDensity += ridge.toRates(rates);
        }
        logDensity += posterior.logDensity(rates, gradient);
        for (Ridge ridge : ridges) {
            ridge.pullBack(products, rates, gradient);
        }
        for (int i = 0; i < supports.length; i++) {
            Support support = supports[i];
            gradient[i] = gradient[i] * stretches[i]
                    + (support.lower() + support.upper() - 2 * products[i]) / (support.upper() - support.lower());
        }
        return Double.isFinite(logDensity) ? logDensity : Double.NEGATIVE_INFINITY;
    }
}
