package io.mcmc.sampling.move;

import io.mcmc.api.Gradient;
import io.mcmc.sampling.geometry.Ellipse;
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

    private final Integrator integrator;
    private final RandomGenerator random;
    private final WarmUp warmUp = new WarmUp(QUARTER_TURN / 2, 0.8);
    private final MetricFit fit;
    private Ellipse shape;
    private Phase here;
    private Phase end;
    private double[] standard = new double[0];

    private long steps;
    private long accepted;
    private long gradients;
    private int stay;
    private int longestStay;

    /** Starts from a good guess at the posterior's shape. */
    public SplitHmc(Gradient density, Ellipse guess, RandomGenerator random) {
        this.random = random;
        shape = guess;
        integrator = new Integrator(density, guess);
        fit = new MetricFit(guess, MetricFit.Form.NEAR_NORMAL);
        here = new Phase(guess.dimension());
        end = new Phase(guess.dimension());
    }

    @Override
    public int warmUpLength() {
        return WARM_UP;
    }

    @Override
    public void beginWarmUp(int length) {
        warmUp.begin(length, new Windows(length - 2 * FIRST_WINDOW, FIRST_WINDOW, false));
    }

    @Override
    public void refresh(double[] point) {
        integrator.use(shape);
        System.arraycopy(point, 0, here.point, 0, point.length);
        integrator.evaluate(here);
        standard = shape.standardise(point);
    }

    @Override
    public void step(double[] point) {
        double turn = QUARTER_TURN * (0.85 + 0.4 * random.nextDouble());
        double size = Math.max(Math.min(warmUp.stepSize(), QUARTER_TURN), SMALLEST_STEP / 2);
        int count = (int) Math.max(1, turn / size + random.nextDouble());
        end.moveTo(here);
        for (int i = 0; i < point.length; i++) {
            end.momentum[i] = random.nextGaussian();
        }
        double before = end.energy();
        double[] z = standard.clone();
        for (int i = 0; i < count && Double.isFinite(end.logDensity); i++) {
            integrator.split(end, z, turn / count);
        }
        double gain = before - end.energy();
        boolean moved = gain > -random.nextExponential();
        if (moved) {
            Phase was = here;
            here = end;
            end = was;
            // From the point alone, as a restored chain would have it.
            standard = shape.standardise(here.point);
            System.arraycopy(here.point, 0, point, 0, point.length);
        }
        if (warmUp.isAdapting()) {
            adapt(point, Double.isNaN(gain) ? 0 : Math.exp(Math.min(0, gain)));
        } else {
            steps++;
            gradients += count;
            accepted += moved ? 1 : 0;
            stay = moved ? 0 : stay + 1;
            longestStay = Math.max(longestStay, stay);
        }
    }

    private void adapt(double[] point, double acceptance) {
        if (warmUp.windows().isOpen()) {
            fit.observe(point, here.force);
        }
        if (warmUp.observe(acceptance)) {
            fit.close(warmUp.windows().length(), 0);
            shape = fit.shape();
            refresh(point);
        }
    }

    @Override
    public void save(DataOutput out) throws IOException {
        shape.save(out);
        warmUp.save(out);
        out.writeLong(steps);
        out.writeLong(accepted);
        out.writeLong(gradients);
        out.writeInt(stay);
        out.writeInt(longestStay);
    }

    @Override
    public void restore(DataInput in) throws IOException {
        shape = Ellipse.restore(in, shape.dimension());
        warmUp.restore(in);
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
        return warmUp.stepSize() < SMALLEST_STEP || longestStay > LONGEST_STAY
                ? Optional.of("The posterior is too far from normal for split Hamiltonian Monte Carlo.")
                : Optional.empty();
    }
}
