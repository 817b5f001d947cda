package io.mcmc.sampling.move;

/**
 * A step that is cut into 2, 4, 8 or more leapfrog steps where the density curves too sharply for one, as in a funnel's
 * neck (WALNUTS: Bou-Rabee and others 2025). The fewest that keep the energy steady are taken. The step stands only if
 * the same rule would pick the same number on the way back, so the steps that stand are reversible and keep volume.
 */
final class RefinedStep {
    /**
     * The range of energy that a step may cover. A tuned step on a normal target seldom covers more, so such targets
     * cost what they do with plain leapfrog.
     */
    private static final double TOLERANCE = 2;

    /** With 12, one transition in 3,000 of the centred eight schools still diverges; each more halves that. */
    private static final int MOST_HALVINGS = 16;

    /** Three trials whose errors differ by less than this share have met a jump in the density, which no step smooths. */
    private static final double SAME_JUMP = 0.02;

    /** The number of halvings where none helps. The step is then plain leapfrog, whatever its error. */
    private static final int NO_USE = -1;

    private final Integrator integrator;
    private final Phase back;

    /** The error of the last failed trial if it all came in one leapfrog step, and else NaN. */
    private double jump;

    RefinedStep(Integrator integrator, int dimension) {
        this.integrator = integrator;
        back = new Phase(dimension);
    }

    /** Whether a single leapfrog step between these energies needs no refining. */
    static boolean isSteady(double before, double after) {
        return Math.abs(after - before) <= TOLERANCE;
    }

    /** Takes again a step that was not steady. False if it cannot be retraced; one that broke down is left to show it. */
    boolean retake(Phase from, double step, Phase to) {
        int halvings = halvings(from, step, to, MOST_HALVINGS + 1);
        if (halvings == NO_USE) {
            integrator.leapfrog(from, step, to);
            return to.logDensity == Double.NEGATIVE_INFINITY
                    || !(to.energy() - from.energy() < Trajectory.DIVERGENCE)
                    || halvings(to, -step, back, MOST_HALVINGS + 1) == NO_USE;
        }
        if (to.logDensity == Double.NEGATIVE_INFINITY) {
            return true;
        }
        // The way back is steady with as many halvings, since it is the same path, so only fewer need be tried.
        return !ends(to, -step, 0, back) && halvings(to, -step, back, halvings) == halvings;
    }

    /** The fewest halvings, from 1, with which a trial ends; the limit if that is known to be one. */
    private int halvings(Phase from, double step, Phase to, int limit) {
        double earlierJump = Double.NaN;
        int alike = 0;
        for (int halvings = 1; halvings < limit; halvings++) {
            if (ends(from, step, halvings, to)) {
                return halvings;
            }
            alike = Math.abs(jump - earlierJump) < SAME_JUMP * jump ? alike + 1 : 0;
            if (alike == 2) {
                return NO_USE;
            }
            earlierJump = jump;
        }
        return limit > MOST_HALVINGS ? NO_USE : limit;
    }

    /** Tries a number of halvings; true if the energy stays steady to the step's end, or to the support's. */
    private boolean ends(Phase from, double step, int halvings, Phase to) {
        double least = from.energy();
        double most = least;
        int count = 1 << halvings;
        for (int i = 0; i < count; i++) {
            integrator.leapfrog(i == 0 ? from : to, step / count, to);
            if (to.logDensity == Double.NEGATIVE_INFINITY) {
                return true;
            }
            double energy = to.energy();
            double rangeBefore = most - least;
            least = Math.min(least, energy);
            most = Math.max(most, energy);
            if (!(most - least <= TOLERANCE)) {
                jump = rangeBefore < SAME_JUMP * (most - least) ? most - least : Double.NaN;
                return false;
            }
        }
        return true;
    }
}
