package io.mcmc.bench;

import io.mcmc.math.autodiff.LogDensities;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.simd.Elementary;
import java.util.random.RandomGenerator;

/** GARCH(1,1). The point is the mean, and the variance's constant, its weight on the last shock and that on itself. */
final class Garch implements Twin {
    private final double[] y;
    private final double[] variances;

    Garch(int rows, RandomGenerator random) {
        y = Twin.normals(rows, random);
        variances = new double[rows];
    }

    @Override
    public double[] point() {
        return new double[] {0.1, 0.3, 0.2, 0.5};
    }

    @Override
    public Var terms() {
        Var mu = Var.input(0, 1);
        Var series = Var.of(y);
        Var variance = Var.recurrence(
                y.length,
                Var.of(1),
                (t, before) -> Var.input(1, 1)
                        .plus(Var.input(2, 1)
                                .times(series.at(t.minus(1)).minus(mu).square()))
                        .plus(Var.input(3, 1).times(before)));
        return LogDensities.normal(series, mu, variance.sqrt());
    }

    @Override
    public double byHand(double[] point, double[] gradient) {
        double mu = point[0];
        double variance = 1;
        variances[0] = variance;
        for (int t = 1; t < y.length; t++) {
            double shock = y[t - 1] - mu;
            variance = point[1] + point[2] * shock * shock + point[3] * variance;
            variances[t] = variance;
        }
        double sum = 0;
        double later = 0;
        double muSlope = 0;
        double constantSlope = 0;
        double shockSlope = 0;
        double memorySlope = 0;
        for (int t = y.length - 1; t >= 0; t--) {
            double shock = y[t] - mu;
            double precision = 1 / variances[t];
            double square = shock * shock * precision;
            sum += square + Elementary.log(variances[t]);
            muSlope += shock * (precision - 2 * point[2] * later);
            constantSlope += later;
            shockSlope += later * shock * shock;
            memorySlope += later * variances[t];
            later = later * point[3] + 0.5 * (square - 1) * precision;
        }
        gradient[0] = muSlope;
        gradient[1] = constantSlope;
        gradient[2] = shockSlope;
        gradient[3] = memorySlope;
        return -0.5 * sum - y.length * StandardNormal.LOG_NORMALISER;
    }
}
