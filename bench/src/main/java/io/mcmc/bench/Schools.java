package io.mcmc.bench;

import io.mcmc.math.autodiff.LogDensities;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.simd.Elementary;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Eight schools, not centred. The point is the mean, the sd, and each school's standardised effect. */
final class Schools implements Twin {
    private static final int COUNT = 8;

    private final double[] effects;
    private final double[] errors;
    private final double[] precisions = new double[COUNT];
    private final double constant;

    Schools(RandomGenerator random) {
        effects = Twin.normals(COUNT, random);
        errors = random.doubles(COUNT, 1, 2).toArray();
        Arrays.setAll(precisions, j -> 1 / (errors[j] * errors[j]));
        constant = -Arrays.stream(errors).map(Math::log).sum()
                - (2 * COUNT + 1) * StandardNormal.LOG_NORMALISER
                - Math.log(5 * 5 * Math.PI);
    }

    @Override
    public double[] point() {
        return new double[] {0.3, 1.2, 0.1, -0.4, 0.7, 0.2, -1.1, 0.5, 0.9, -0.3};
    }

    @Override
    public Var terms() {
        Var mu = Var.input(0, 1);
        Var tau = Var.input(1, 1);
        Var z = Var.input(2, COUNT);
        return Var.join(
                LogDensities.normal(mu, 0, 5),
                LogDensities.cauchy(tau, Var.of(0), Var.of(5)),
                LogDensities.normal(z, 0, 1),
                LogDensities.normal(Var.of(effects), z.times(tau).plus(mu), Var.of(errors)));
    }

    @Override
    public double byHand(double[] point, double[] gradient) {
        double mu = point[0];
        double tau = point[1];
        double spread = 1 + tau * tau * 0.04;
        double squares = mu * mu * 0.04;
        double muSlope = -mu * 0.04;
        double tauSlope = -0.08 * tau / spread;
        for (int j = 0; j < COUNT; j++) {
            double z = point[2 + j];
            double error = effects[j] - mu - tau * z;
            double slope = error * precisions[j];
            squares += z * z + error * slope;
            muSlope += slope;
            tauSlope += slope * z;
            gradient[2 + j] = slope * tau - z;
        }
        gradient[0] = muSlope;
        gradient[1] = tauSlope;
        return constant - 0.5 * squares - Elementary.log(spread);
    }
}
