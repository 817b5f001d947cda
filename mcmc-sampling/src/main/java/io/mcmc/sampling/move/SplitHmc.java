package io.mcmc.sampling.move;

import io.mcmc.api.Gradient;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.sampling.geometry.Densities;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.RunningMoments;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * Hamiltonian Monte Carlo for a density that is near a known normal (Shahbaba, Lan, Johnson and Neal 2014). The normal's
 * own flow is a rotation, which is followed exactly, so only the difference between the two needs small steps. A quarter
 * turn gives an almost independent draw, usually for two or three gradients in any dimension.
 */
public final class SplitHmc implements Move {
    private static final int WARM_UP = 120;
    private static final int FIRST_WINDOW = 15;
    private static final double QUARTER_TURN = Math.PI / 2;

    /** With smaller steps than this the density is far from the normal, and NUTS would do better. */
    private static final double SMALLEST_STEP = QUARTER_TURN / 16;

    private static final int LONGEST_STAY = 25;

    private final Gradient density;
    private final RandomGenerator random;
    private final StepSize tuning = new StepSize(QUARTER_TURN / 2, 0.8);
    private Ellipse shape;
    private Place here = new Place(new double[0], new double[0], new double[0], 0);
    private double stepSize = QUARTER_TURN / 2;

    private int warmUpLeft;
    private int window = FIRST_WINDOW;
    private RunningMoments positions;
    private RunningMoments slopes;

    private long steps;
    private long accepted;
    private long gradients;
    private int stay;
    private int longestStay;

    /** A point, with its standard coordinates and the gradient in them. */
    private record Place(double[] point, double[] z, double[] slope, double logDensity) {}

    /** Starts from a good guess at the posterior's shape. */
    public SplitHmc(Gradient density, Ellipse guess, RandomGenerator random) {
        this.density = density;
        this.random = random;
        shape = guess;
        positions = new RunningMoments(guess.dimension(), false);
        slopes = new RunningMoments(guess.dimension(), false);
    }

    @Override
    public int warmUpLength() {
        return WARM_UP;
    }

    @Override
    public void beginWarmUp(int length) {
        warmUpLeft = length;
    }

    @Override
    public void refresh(double[] point) {
        here = at(point.clone(), shape.standardise(point));
    }

    private Place at(double[] point, double[] z) {
        double[] gradient = new double[z.length];
        double[] slope = new double[z.length];
        double logDensity = Densities.at(density, point, gradient);
        shape.standardiseGradient(gradient, slope);
        return new Place(point, z, slope, logDensity);
    }

    @Override
    public void step(double[] point) {
        double turn = QUARTER_TURN * (0.85 + 0.4 * random.nextDouble());
        int count = (int) Math.max(1, turn / Math.max(stepSize, SMALLEST_STEP / 2) + random.nextDouble());
        double[] momentum = Densities.noise(point.length, random);
        double before = here.logDensity - Matrices.dot(momentum, momentum) / 2;
        Place end = here;
        for (int i = 0; i < count && Double.isFinite(end.logDensity); i++) {
            end = advance(end, momentum, turn / count);
        }
        double gain = end.logDensity - Matrices.dot(momentum, momentum) / 2 - before;
        boolean moved = gain > -random.nextExponential();
        if (moved) {
            // From the point alone, as a restored chain would have it.
            here = new Place(end.point, shape.standardise(end.point), end.slope, end.logDensity);
            System.arraycopy(end.point, 0, point, 0, point.length);
        }
        if (warmUpLeft > 0) {
            adapt(Double.isNaN(gain) ? 0 : Math.exp(Math.min(0, gain)));
        } else {
            steps++;
            gradients += count;
            accepted += moved ? 1 : 0;
            stay = moved ? 0 : stay + 1;
            longestStay = Math.max(longestStay, stay);
        }
    }

    private Place advance(Place from, double[] momentum, double angle) {
        kick(from, angle / 2, momentum);
        double cosine = Math.cos(angle);
        double sine = Math.sin(angle);
        double[] z = new double[momentum.length];
        for (int i = 0; i < z.length; i++) {
            z[i] = cosine * from.z[i] + sine * momentum[i];
            momentum[i] = cosine * momentum[i] - sine * from.z[i];
        }
        Place to = at(shape.pointAt(1, z), z);
        kick(to, angle / 2, momentum);
        return to;
    }

    /** Applies the force that the normal does not account for. */
    private static void kick(Place place, double time, double[] momentum) {
        for (int i = 0; i < momentum.length; i++) {
            momentum[i] += time * (place.slope[i] + place.z[i]);
        }
    }

    private void adapt(double acceptance) {
        warmUpLeft--;
        tuning.observe(acceptance);
        stepSize = Math.min(QUARTER_TURN, warmUpLeft > 0 ? tuning.trial() : tuning.settled());
        positions.add(here.z, 1);
        slopes.add(here.slope, 1);
        if (positions.weight() == window && warmUpLeft > FIRST_WINDOW) {
            reshape();
            window = Math.max(FIRST_WINDOW, Math.min(2 * window, warmUpLeft - 2 * FIRST_WINDOW));
        }
    }

    /** Draws with their gradients give a normal's centre and scales exactly, so near one they have little noise. */
    private void reshape() {
        double[] centre = positions.mean();
        double[] pull = slopes.mean();
        double[] scales = new double[centre.length];
        for (int i = 0; i < scales.length; i++) {
            double variance = Math.sqrt(positions.variance(i) / slopes.variance(i));
            variance = variance > 0 && Double.isFinite(variance) ? variance : 1;
            centre[i] += variance * pull[i];
            scales[i] = Math.sqrt(variance);
        }
        shape = shape.compose(Ellipse.diagonal(centre, scales));
        positions = new RunningMoments(scales.length, false);
        slopes = new RunningMoments(scales.length, false);
        tuning.restart();
        refresh(here.point);
    }

    @Override
    public void save(DataOutput out) throws IOException {
        shape.save(out);
        out.writeDouble(stepSize);
        out.writeLong(steps);
        out.writeLong(accepted);
        out.writeLong(gradients);
        out.writeInt(stay);
        out.writeInt(longestStay);
    }

    @Override
    public void restore(DataInput in) throws IOException {
        shape = Ellipse.restore(in, shape.dimension());
        stepSize = in.readDouble();
        steps = in.readLong();
        accepted = in.readLong();
        gradients = in.readLong();
        stay = in.readInt();
        longestStay = in.readInt();
    }

    @Override
    public Map<String, Double> statistics() {
        return Map.of("acceptance", (double) accepted / steps, "gradients_per_draw", (double) gradients / steps);
    }

    /** A long stay shows a region where the steps are too large, which the chain would also enter too seldom. */
    @Override
    public Optional<String> fault() {
        return stepSize < SMALLEST_STEP || longestStay > LONGEST_STAY
                ? Optional.of("The posterior is too far from normal for split Hamiltonian Monte Carlo.")
                : Optional.empty();
    }
}
