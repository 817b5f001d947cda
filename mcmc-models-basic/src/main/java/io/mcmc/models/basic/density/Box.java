package io.mcmc.models.basic.density;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Density;
import io.mcmc.api.Support;
import io.mcmc.sampling.Bounds;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The parameters' ranges, and a map onto them from coordinates without bounds that stays precise around 0. */
record Box(List<Support> sides) {
    static Box of(Declarations declarations) {
        return new Box(IntStream.range(0, declarations.size())
                .mapToObj(declarations::support)
                .toList());
    }

    int size() {
        return sides.size();
    }

    double width(int axis) {
        return sides.get(axis).upper() - sides.get(axis).lower();
    }

    boolean isBounded() {
        return IntStream.range(0, size()).allMatch(axis -> Double.isFinite(width(axis)));
    }

    double logVolume() {
        return IntStream.range(0, size())
                .mapToDouble(axis -> Math.log(width(axis)))
                .sum();
    }

    boolean contains(double[] point) {
        for (int i = 0; i < point.length; i++) {
            if (!sides.get(i).contains(point[i])) {
                return false;
            }
        }
        return true;
    }

    /** A point that is uniform along each bounded side, and has a logistic coordinate along the others. */
    double[] draw(RandomGenerator random) {
        double[] point = new double[size()];
        for (int i = 0; i < point.length; i++) {
            Support side = sides.get(i);
            point[i] = Double.isFinite(width(i))
                    ? random.nextDouble(side.lower(), side.upper())
                    : Bounds.value(side, Bounds.coordinate(Support.UNIT, random.nextDouble(Double.MIN_NORMAL, 1)));
        }
        return point;
    }

    /** The log density of the coordinates of such a point. */
    double logDensityOfDraw(double[] coordinates) {
        double sum = 0;
        for (int i = 0; i < coordinates.length; i++) {
            sum += Bounds.logJacobian(Support.UNIT, coordinates[i] + shift(i));
        }
        return sum;
    }

    private boolean spansZero(int axis) {
        return Double.isFinite(width(axis)) && sides.get(axis).contains(0);
    }

    /** What puts the value 0 at the coordinate 0. */
    private double shift(int axis) {
        return spansZero(axis)
                ? Math.log(-sides.get(axis).lower() / sides.get(axis).upper())
                : 0;
    }

    double[] point(double[] coordinates) {
        double[] point = new double[size()];
        for (int i = 0; i < point.length; i++) {
            Support side = sides.get(i);
            double z = coordinates[i];
            if (spansZero(i) && Math.abs(z) < 1) {
                double growth = Math.expm1(z);
                point[i] = side.upper() * growth / (1 + growth - side.upper() / side.lower());
            } else {
                point[i] = Bounds.value(side, z + shift(i));
            }
        }
        return point;
    }

    double[] coordinates(double[] point) {
        double[] coordinates = new double[size()];
        Arrays.setAll(
                coordinates,
                i -> spansZero(i)
                        ? Math.log1p(-point[i] / sides.get(i).lower())
                                - Math.log1p(-point[i] / sides.get(i).upper())
                        : Bounds.coordinate(sides.get(i), point[i]));
        return coordinates;
    }

    double logJacobian(double[] coordinates) {
        double sum = 0;
        for (int i = 0; i < coordinates.length; i++) {
            sum += Bounds.logJacobian(sides.get(i), coordinates[i] + shift(i));
        }
        return sum;
    }

    /** A log function of points as a density of their coordinates, which is zero wherever it is not finite. */
    Coordinates unbounded(Density logFunction) {
        return new Coordinates() {
            @Override
            public int dimension() {
                return size();
            }

            @Override
            public void toParameters(double[] coordinates, double[] values) {
                System.arraycopy(point(coordinates), 0, values, 0, size());
            }

            @Override
            public void toPoint(double[] values, double[] coordinates) {
                System.arraycopy(coordinates(values), 0, coordinates, 0, size());
            }

            @Override
            public double logDensity(double[] coordinates) {
                double[] point = point(coordinates);
                double log = contains(point) ? logFunction.logDensity(point) + logJacobian(coordinates) : Double.NaN;
                return Double.isFinite(log) ? log : Double.NEGATIVE_INFINITY;
            }
        };
    }
}
