package io.mcmc.sampling.independence;

import io.mcmc.api.Density;
import io.mcmc.api.SamplingContext;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.sampling.geometry.Densities;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.Interruption;
import io.mcmc.sampling.geometry.Mode;
import io.mcmc.sampling.geometry.RunningMoments;
import io.mcmc.sampling.move.Slice;

/**
 * A place where a density is cut off almost sheer, as by a row of great leverage. A mode that lies against it has the
 * wall's curvature, which says nothing of the width of the bulk.
 */
public final class Wall {
    /** A normal falls by 4.5 at this many standard deviations, and the log of an exponential variable by 16. */
    private static final double REACH = 3;

    private static final double SHEER = 25;
    private static final int ROUNDS = 3;
    private static final int SWEEPS = 12;

    private Wall() {}

    /** Whether the density plunges within a mode's own ellipse. */
    public static boolean isBeside(Density density, Mode mode) {
        for (double[] axis : Matrices.identity(mode.ellipse().dimension())) {
            for (double distance : new double[] {-REACH, REACH}) {
                if (Densities.at(density, mode.ellipse().pointAt(distance, axis)) < mode.logDensity() - SHEER) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The mean of a short walk from the mode, which is clear of the wall, with the curvature there. */
    public static Mode bulk(Density density, Mode mode, SamplingContext context) {
        Ellipse shape = mode.ellipse();
        double[] point = shape.centre();
        double logDensity = mode.logDensity();
        for (int round = 0; round < ROUNDS; round++) {
            RunningMoments walk = new RunningMoments(point.length, false);
            for (int sweep = 0; sweep < SWEEPS; sweep++) {
                Interruption.check();
                for (double[] axis : Matrices.identity(point.length)) {
                    double[] direction = new double[point.length];
                    shape.addStep(1, axis, direction);
                    logDensity = Slice.along(density, point, logDensity, direction, context.random());
                }
                walk.add(point, 1);
            }
            shape = Mode.curved(density, shape.movedTo(walk.mean()), 0.001, context.workers());
        }
        return new Mode(shape, Densities.at(density, shape.centre()));
    }
}
