package io.mcmc.models.basic.density;

import io.mcmc.api.Density;
import io.mcmc.api.InputException;
import io.mcmc.math.autodiff.Calculation;
import io.mcmc.models.basic.density.Magnitude.Value;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** A function that is 0 outside a region. As a density it is the log of its size, which may be NaN or infinite. */
record Integrand(
        Declarations declarations, Box box, Calculation region, Magnitude function, Predicate<double[]> isNoise)
        implements Density {
    /** Beyond this coordinate a point is so far out, or so near a bound, that a sound formula may fail in rounding. */
    private static final double REMOTE = 12;

    @Override
    public double logDensity(double[] point) {
        return region.logDensity(point) == 1 ? function.at(point).log() : Double.NEGATIVE_INFINITY;
    }

    boolean isInRegion(double[] point) {
        double truth = region.logDensity(point);
        if (truth != 0 && truth != 1) {
            throw new InputException("--region is neither true nor false at " + declarations.describe(point)
                    + ". Write a comparison that is defined throughout the box.");
        }
        return truth == 1;
    }

    /** The values at so many uniform points of a bounded box. */
    Tally sample(int draws, RandomGenerator random) {
        Tally tally = new Tally(draws);
        for (int draw = 0; draw < draws; draw++) {
            double[] point = box.draw(random);
            if (isInRegion(point)) {
                Value value = function.at(point);
                if (!value.isFinite()) {
                    throw notFinite(point);
                }
                tally.add(value);
            } else {
                tally.miss();
            }
        }
        return tally;
    }

    /** The value at a point of the region that was aimed, and so may have struck a pole, which holds no mass. */
    Value atAimed(double[] point, double[] coordinates) {
        Value value = function.at(point);
        if (value.isFinite()) {
            return isRemote(coordinates) && isNoise.test(point) ? Value.ZERO : value;
        }
        double[] beside = coordinates.clone();
        for (int i = 0; i < beside.length; i++) {
            beside[i] += 1e-5 * Math.sqrt(i + 2.0);
        }
        if (isRemote(coordinates) || logDensity(box.point(beside)) < Double.POSITIVE_INFINITY) {
            return Value.ZERO;
        }
        throw notFinite(point);
    }

    private boolean isRemote(double[] coordinates) {
        for (int i = 0; i < coordinates.length; i++) {
            if (Math.abs(coordinates[i]) > (box.sides().get(i).isReal() ? Math.exp(REMOTE) : REMOTE)) {
                return true;
            }
        }
        return false;
    }

    private InputException notFinite(double[] point) {
        return new InputException("--integrand is not finite at " + declarations.describe(point)
                + ". Leave such points out with the bounds or --region.");
    }
}
