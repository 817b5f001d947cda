package io.mcmc.sampling.breaks;

import java.util.Arrays;

/**
 * One draw of a series' regimes. Regime j, counted from 0, has rows {@code path[j]} to {@code path[j + 1] - 1}.
 *
 * @param parameters of each regime
 */
public record Segmentation(int[] path, double[][] parameters) {
    public int breaks() {
        return path.length - 2;
    }

    /** The parameters of the regime that holds a row. */
    public double[] parametersAt(int row) {
        int found = Arrays.binarySearch(path, row);
        return parameters[found >= 0 ? found : -found - 2];
    }
}
