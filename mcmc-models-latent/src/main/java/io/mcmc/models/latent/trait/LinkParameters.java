package io.mcmc.models.latent.trait;

import io.mcmc.math.simd.Elementary;
import io.mcmc.math.transform.Cutpoints;
import java.util.ArrayList;
import java.util.List;

/**
 * The cutpoints, variances, floor and ceiling, each in a numbered slot. A state holds them unbounded, after its
 * loadings; the likelihood reads their natural values. Slots are added while a model is built, and never afterwards.
 */
public final class LinkParameters {
    /** Stands for an infinite cutpoint. */
    static final double FAR = 1e4;

    private final int offset;
    private final List<Slot> slots = new ArrayList<>();
    private final List<Gaps> gaps = new ArrayList<>();

    private enum Kind {
        /** A first cutpoint, or a share with no room. */
        ZERO,
        /** A cutpoint, held as the log of its distance from the one before. */
        GAP,
        /** What closes a column's cutpoints. */
        TOP,
        /** A precision, held as the log of the variance. */
        PRECISION,
        /** A number from 0 to a cap, held as the logit of its share. */
        SHARE
    }

    /**
     * One slot.
     *
     * @param first the shape of an inverse gamma, or the first argument of a beta
     * @param second the scale of an inverse gamma, or the second argument of a beta
     * @param cells roughly how many cells inform it
     */
    private record Slot(Kind kind, double first, double second, double cap, int cells) {}

    /** The slots of one column's cutpoints after its first. */
    private record Gaps(int from, int count) {}

    public LinkParameters(Layout layout) {
        offset = layout.end();
    }

    public int size() {
        return slots.size();
    }

    private int add(Kind kind, double first, double second, double cap, int cells) {
        slots.add(new Slot(kind, first, second, cap, cells));
        return slots.size() - 1;
    }

    /** Adds a column's cutpoints, given its count at each level. Returns the slot of the first, which is 0. */
    public int addCutpoints(int[] counts) {
        int first = add(Kind.ZERO, 0, 0, 0, 0);
        for (int level = 1; level < counts.length - 1; level++) {
            add(Kind.GAP, 0, 0, 0, counts[level]);
        }
        add(Kind.TOP, 0, 0, 0, 0);
        if (counts.length > 2) {
            gaps.add(new Gaps(first + 1, counts.length - 2));
        }
        return first;
    }

    /** Adds the precision of so many normal cells, with an inverse gamma prior on their variance. */
    public int addPrecision(double shape, double scale, int cells) {
        return add(Kind.PRECISION, shape + cells / 2.0, scale, 0, cells / 2);
    }

    /** Adds {@code cap} times a beta variable. */
    public int addShare(double cap, double first, double second) {
        return add(cap == 0 ? Kind.ZERO : Kind.SHARE, first, second, cap, 0);
    }

    /** The shape of a variance's inverse gamma distribution, given the residuals. */
    public double shape(int slot) {
        return slots.get(slot).first;
    }

    /** The scale of a variance's inverse gamma prior. */
    public double scale(int slot) {
        return slots.get(slot).second;
    }

    /** A guess at a slot's posterior sd in the state; 0 if it is fixed. */
    public double roughSd(int slot) {
        Slot each = slots.get(slot);
        return each.kind == Kind.ZERO || each.kind == Kind.TOP ? 0 : 1 / Math.sqrt(1 + each.cells);
    }

    /** Writes the natural value of each slot. */
    public void decode(double[] state, double[] natural) {
        for (int s = 0; s < natural.length; s++) {
            Slot slot = slots.get(s);
            double x = state[offset + s];
            natural[s] = switch (slot.kind) {
                case ZERO, GAP -> 0;
                case TOP -> FAR;
                case PRECISION -> Elementary.exp(-x);
                case SHARE -> slot.cap / (1 + Elementary.exp(-x));
            };
        }
        for (Gaps each : gaps) {
            Cutpoints.fromLogGaps(0, state, offset + each.from, natural, each.from, each.count);
        }
    }

    /** The log prior with its Jacobians, and the normal cells' normalising terms. */
    double logDensity(double[] state, double[] natural) {
        double sum = 0;
        for (int s = 0; s < natural.length; s++) {
            Slot slot = slots.get(s);
            double x = state[offset + s];
            sum += switch (slot.kind) {
                case ZERO, TOP -> 0;
                case GAP -> x;
                case PRECISION -> -slot.first * x - slot.second * natural[s];
                case SHARE ->
                    (x < 0 ? slot.first * x : -slot.second * x)
                            - (slot.first + slot.second) * Math.log1p(Elementary.exp(-Math.abs(x)));
            };
        }
        return sum;
    }

    /** Writes the derivatives of the whole log density, given the likelihood's by the natural values. */
    void writeForce(double[] natural, double[] slopes, double[] force) {
        for (int s = 0; s < natural.length; s++) {
            Slot slot = slots.get(s);
            force[offset + s] = switch (slot.kind) {
                case ZERO, GAP, TOP -> 0;
                case PRECISION -> natural[s] * (slot.second - slopes[s]) - slot.first;
                case SHARE -> {
                    double share = natural[s] / slot.cap;
                    yield (1 - share) * (slot.first + natural[s] * slopes[s]) - slot.second * share;
                }
            };
        }
        for (Gaps each : gaps) {
            Cutpoints.addAdjoints(0, natural, slopes, each.from, 1, force, offset + each.from, each.count);
        }
    }
}
