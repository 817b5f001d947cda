package io.mcmc.bench;

import io.mcmc.math.autodiff.LogDensities;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.simd.Elementary;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** A regression with an intercept for each group, as a loop over rows. The point is the slope, the sd, and the intercepts. */
final class Intercepts implements Twin {
    private static final int GROUPS = 85;

    private final double[] x;
    private final double[] y;
    private final int[] groups;

    Intercepts(int rows, RandomGenerator random) {
        x = Twin.normals(rows, random);
        y = Twin.normals(rows, random);
        groups = random.ints(rows, 0, GROUPS).toArray();
    }

    @Override
    public double[] point() {
        double[] point = new double[2 + GROUPS];
        Arrays.setAll(point, i -> Math.cos(i));
        return point;
    }

    @Override
    public Var terms() {
        Var slope = Var.input(0, 1);
        Var sigma = Var.input(1, 1);
        Var intercepts = Var.input(2, GROUPS);
        Var group = Var.ofIndices(groups);
        return Var.each(
                y.length,
                i -> LogDensities.normal(
                        Var.of(y).at(i),
                        intercepts.at(group.at(i)).plus(slope.times(Var.of(x).at(i))),
                        sigma));
    }

    @Override
    public double byHand(double[] point, double[] gradient) {
        double slope = point[0];
        double sigma = point[1];
        double precision = 1 / (sigma * sigma);
        double squares = 0;
        double products = 0;
        Arrays.fill(gradient, 0, point.length, 0);
        for (int i = 0; i < y.length; i++) {
            double error = y[i] - point[2 + groups[i]] - slope * x[i];
            squares += error * error;
            products += error * x[i];
            gradient[2 + groups[i]] += error * precision;
        }
        gradient[0] = products * precision;
        gradient[1] = (squares * precision - y.length) / sigma;
        return -0.5 * squares * precision - y.length * (Elementary.log(sigma) + StandardNormal.LOG_NORMALISER);
    }
}
