package io.mcmc.sampling.move;

/**
 * Bounds that a trajectory bounces off (Neal 2011), one at most for each coordinate. They need a diagonal metric.
 *
 * @param places the coordinates that have one
 * @param signs by coordinate: positive for a lower bound, and negative for an upper one
 * @param bounds by coordinate
 */
public record Walls(int[] places, int[] signs, double[] bounds) {
    public static final Walls NONE = new Walls(new int[0], new int[0], new double[0]);

    void reflect(Phase phase) {
        for (int place : places) {
            if (!(signs[place] * (phase.point[place] - bounds[place]) > 0)) {
                phase.point[place] = 2 * bounds[place] - phase.point[place];
                phase.momentum[place] = -phase.momentum[place];
            }
        }
    }
}
