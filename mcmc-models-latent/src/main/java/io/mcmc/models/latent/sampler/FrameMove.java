package io.mcmc.models.latent.sampler;

import io.mcmc.api.Density;
import io.mcmc.models.latent.trait.Coefficients;
import io.mcmc.models.latent.trait.Layout;
import io.mcmc.sampling.move.Slice;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A change of the factors' frame: scores go one way and loadings the other, so that the linear predictors stay as they
 * are. The likelihood cannot tell such states apart, so other moves cross between them slowly. Fixed elements stay put,
 * and the cells that this disturbs are the only ones to enter the ratio (Liu and Sabatti 2000).
 */
final class FrameMove {
    /** The kinds of move, each with an amount c. */
    enum Kind {
        /** Scores times e^c, and loadings over it. */
        SCALE,
        /** One lane's scores gain c times another's. With the lane of ones, that is a shift. */
        SHEAR,
        /** Two lanes turn by the angle c. */
        TURN,
        /** A lane changes sign, except for its elements that have a sign of their own. */
        MIRROR
    }

    private final Kind kind;
    private final Coefficients prior;
    private final Run[] runs;
    private final BitSet subjects = new BitSet();
    private final BitSet columns = new BitSet();
    private double logJacobianRate;

    /** Some elements that each become {@code a x + b y}, where y is the element of a partner lane. */
    private final class Run {
        private final int[] places;
        private final int[] walls;
        private final int toPartner;
        private final int direction;
        private double xx;
        private double xy;
        private double yy;
        private double xm;
        private double ym;

        /** The direction is the sign with which the move's amount applies here. */
        Run(int start, int partnerStart, int length, int direction) {
            this.direction = direction;
            toPartner = partnerStart - start;
            int[] moving = new int[length];
            int count = 0;
            for (int place = start; place < start + length; place++) {
                if (!prior.fixed()[place] && (kind != Kind.MIRROR || prior.sign()[place] == 0)) {
                    moving[count++] = place;
                } else if (!isZero(place + toPartner)) {
                    (start < prior.layout().loading(0, 0) ? subjects : columns).set(place - start);
                }
            }
            places = Arrays.copyOf(moving, count);
            walls = Arrays.stream(places)
                    .filter(place -> prior.sign()[place] != 0)
                    .toArray();
            logJacobianRate += kind == Kind.SCALE ? direction * count : 0;
        }

        private boolean isZero(int place) {
            return prior.fixed()[place] && prior.mean()[place] == 0;
        }

        /** Takes the sums on which the prior of any image of the state depends. */
        void measure(double[] state) {
            double[] precision = prior.precision();
            double[] mean = prior.mean();
            double sumXx = 0;
            double sumXy = 0;
            double sumYy = 0;
            double sumXm = 0;
            double sumYm = 0;
            for (int place : places) {
                double x = state[place];
                double y = state[place + toPartner];
                double px = precision[place] * x;
                double py = precision[place] * y;
                sumXx += px * x;
                sumXy += px * y;
                sumYy += py * y;
                sumXm += px * mean[place];
                sumYm += py * mean[place];
            }
            xx = sumXx;
            xy = sumXy;
            yy = sumYy;
            xm = sumXm;
            ym = sumYm;
        }

        private double own(double c) {
            return switch (kind) {
                case SCALE -> Math.exp(direction * c);
                case SHEAR -> 1;
                case TURN -> Math.cos(c);
                case MIRROR -> -1;
            };
        }

        private double partner(double c) {
            return kind == Kind.SHEAR ? direction * c : kind == Kind.TURN ? direction * Math.sin(c) : 0;
        }

        double logPriorChange(double[] state, double c) {
            double a = own(c);
            double b = partner(c);
            for (int place : walls) {
                if (!prior.allows(place, a * state[place] + b * state[place + toPartner])) {
                    return Double.NEGATIVE_INFINITY;
                }
            }
            return (a - 1) * xm + b * ym - 0.5 * ((a * a - 1) * xx + b * b * yy) - a * b * xy;
        }

        void apply(double[] from, double c, double[] to) {
            double a = own(c);
            double b = partner(c);
            for (int place : places) {
                to[place] = a * from[place] + b * from[place + toPartner];
            }
        }

        void copy(double[] from, double[] to) {
            if (places.length > 0) {
                System.arraycopy(from, places[0], to, places[0], places[places.length - 1] - places[0] + 1);
            }
        }
    }

    /** A move of one lane, for which {@code other} is the same lane, or of two. A turn allows no fixed element. */
    FrameMove(Kind kind, Coefficients prior, int lane, int other) {
        this.kind = kind;
        this.prior = prior;
        Layout layout = prior.layout();
        Run scores = new Run(layout.score(lane, 0), layout.score(other, 0), layout.subjects(), 1);
        Run loadings = new Run(layout.loading(other, 0), layout.loading(lane, 0), layout.columns(), -1);
        runs = kind != Kind.TURN
                ? new Run[] {scores, loadings}
                : new Run[] {
                    scores,
                    loadings,
                    new Run(layout.score(other, 0), layout.score(lane, 0), layout.subjects(), -1),
                    new Run(layout.loading(lane, 0), layout.loading(other, 0), layout.columns(), 1)
                };
    }

    /** The subjects whose linear predictors the move changes. */
    BitSet disturbedSubjects() {
        return subjects;
    }

    BitSet disturbedColumns() {
        return columns;
    }

    /** Whether the move may leap to another mode, or to an image of the state under a symmetry. */
    boolean leaps() {
        return kind == Kind.TURN || kind == Kind.MIRROR;
    }

    /**
     * Moves the state, and returns the change in the log likelihood.
     *
     * @param disturbed the log likelihood of the cells that the move changes, if there are any
     * @param trial scratch space as long as the state
     * @param information a guess at what those cells add to the precision of the amount
     */
    double step(
            double[] state, @Nullable Density disturbed, double information, double[] trial, RandomGenerator random) {
        for (Run run : runs) {
            run.measure(state);
        }
        Orbit orbit = new Orbit(state, disturbed, trial, information);
        double amount;
        if (leaps()) {
            // Angles of every size, since how far the priors let two lanes turn is not known.
            amount = Math.PI * Math.pow(random.nextDouble(-1, 1), 5);
            if ((kind == Kind.MIRROR && amount < 0) || !(orbit.logRatio(amount) > -random.nextExponential())) {
                return 0;
            }
        } else {
            amount = orbit.width * Slice.distance(orbit, 0, random);
            if (amount == 0) {
                return 0;
            }
        }
        orbit.image(amount);
        for (Run run : runs) {
            run.copy(trial, state);
        }
        return orbit.change;
    }

    /** The density along the move, relative to that at the state. */
    private final class Orbit implements DoubleUnaryOperator {
        private final double[] state;
        private final @Nullable Density disturbed;
        private final double[] trial;
        private final double before;
        private final double width;
        private double change;

        Orbit(double[] state, @Nullable Density disturbed, double[] trial, double information) {
            this.state = state;
            this.disturbed = disturbed;
            this.trial = trial;
            before = disturbed == null ? 0 : disturbed.logDensity(state);
            System.arraycopy(state, 0, trial, 0, state.length);
            // The width must be the same all along the orbit, as the partners of a shear are.
            double precision = kind == Kind.SHEAR
                    ? runs[0].yy + runs[1].yy
                    : 2.0 * (runs[0].places.length + runs[1].places.length);
            width = 1 / Math.sqrt(precision + information + 1e-12);
        }

        void image(double amount) {
            for (Run run : runs) {
                run.apply(state, amount, trial);
            }
        }

        double logRatio(double amount) {
            double sum = logJacobianRate * amount;
            for (Run run : runs) {
                sum += run.logPriorChange(state, amount);
            }
            if (disturbed == null || sum == Double.NEGATIVE_INFINITY) {
                return sum;
            }
            image(amount);
            change = disturbed.logDensity(trial) - before;
            return sum + change;
        }

        @Override
        public double applyAsDouble(double distance) {
            return logRatio(width * distance);
        }
    }
}
