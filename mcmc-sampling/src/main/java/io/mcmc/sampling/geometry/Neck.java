package io.mcmc.sampling.geometry;

import io.mcmc.api.Density;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Tells a mode from a point in a funnel's level neck, as a horseshoe prior has. A climb comes to rest anywhere along
 * such a neck, and the curvature there says nothing of where the mass lies.
 */
final class Neck {
    /** The widest axis over the narrowest. Climbs in a horseshoe's neck stop at 10,000 or far more. */
    private static final double NARROW = 1000;

    /** A width by curvature over the width as measured. At an ordinary mode it is about 1. */
    private static final double OVERSTATED = 100;

    private Neck() {}

    /** Whether the density is very narrow along some axis, and along some axis far narrower than the mode's shape. */
    static boolean holds(Density density, Mode mode) {
        double[] claimed = mode.ellipse().conditionalWidths();
        double[] measured =
                new Standardised(density, Ellipse.unit(mode.ellipse().centre())).widths();
        double narrowest = Arrays.stream(measured).min().orElseThrow();
        return Arrays.stream(measured).anyMatch(width -> width > NARROW * narrowest)
                && IntStream.range(0, claimed.length).anyMatch(axis -> claimed[axis] > OVERSTATED * measured[axis]);
    }
}
