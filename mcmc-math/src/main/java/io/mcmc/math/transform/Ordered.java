package io.mcmc.math.transform;

/**
 * A strictly rising vector. The coordinates are the logs of the gaps, after one for the first value unless that is a gap
 * above zero. At the origin the values are 1 apart, and either start at 1 or are centred on 0.
 */
public record Ordered(int size, boolean positive) implements Transform {
    @Override
    public int dimension() {
        return size;
    }

    @Override
    public double map(double[] free, double[] values) {
        int first = firstGap();
        values[0] = free[0] - 0.5 * (size - 1);
        Cutpoints.fromLogGaps(floor(values), free, first, values, first, size - first);
        double logJacobian = 0;
        for (int i = first; i < size; i++) {
            logJacobian += free[i];
        }
        return logJacobian;
    }

    @Override
    public void addAdjoints(double[] free, double[] values, double[] ofValues, double ofLogJacobian, double[] ofFree) {
        int first = firstGap();
        double ofFloor = Cutpoints.addAdjoints(
                floor(values), values, ofValues, first, ofLogJacobian, ofFree, first, size - first);
        if (!positive) {
            ofFree[0] += ofValues[0] + ofFloor;
        }
    }

    @Override
    public void unmap(double[] values, double[] free) {
        int first = firstGap();
        free[0] = values[0] + 0.5 * (size - 1);
        Cutpoints.toLogGaps(floor(values), values, first, free, first, size - first);
    }

    private int firstGap() {
        return positive ? 0 : 1;
    }

    private double floor(double[] values) {
        return positive ? 0 : values[0];
    }
}
