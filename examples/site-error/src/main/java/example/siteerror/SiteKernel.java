package example.siteerror;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Gradient;
import io.mcmc.api.Kernel;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.sampling.Unconstrained;
import io.mcmc.sampling.geometry.Densities;
import io.mcmc.sampling.geometry.StoredArrays;
import io.mcmc.sampling.move.Slice;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;

/**
 * One chain. A sweep updates the sites given the hyperparameters, and then the hyperparameters twice: given the sites'
 * values, and given their standard scores. Each makes up for the other where it is slow (Yu and Meng 2011).
 */
final class SiteKernel implements Kernel {
    /** The site updates that turn draws from the sketch into draws from the posterior, or nearly. */
    static final int SETTLING_STEPS = 5;

    private static final int WARM_UP = 40;

    /** How much of its place a Langevin step keeps. None is best for a normal posterior; more serves a skewed one. */
    private static final double[] PERSISTENCES = {0, 0, 0, 0, 0, 0, 0.5, 0.9};

    private final SiteSampler shared;
    private final RandomGenerator random;
    private final Carried carried;
    private final Coordinates coordinates;
    private final int sites;
    private double[] point = new double[Hyperpriors.COUNT];

    SiteKernel(SiteSampler shared, RandomGenerator random) {
        this.shared = shared;
        this.random = random;
        Panel panel = shared.model().study().panel();
        carried = new Carried(panel, shared.model().priors(), shared.sketch(), shared.workers());
        coordinates = Unconstrained.of(carried);
        sites = panel.sites();
    }

    @Override
    public void warmUp(OptionalInt iterations) {
        point = shared.shape().pointAt(2, Densities.noise(point.length, random));
        carried.values().forget();
        updateSites(SETTLING_STEPS);
        for (int i = 0; i < iterations.orElse(WARM_UP); i++) {
            sweep();
        }
    }

    @Override
    public void next(double[] draw) {
        sweep();
        coordinates.toParameters(point, draw);
        if (shared.model().storesSites()) {
            for (int part = 0; part < 2; part++) {
                for (int site = 0; site < sites; site++) {
                    draw[shared.model().index(part, site)] = Math.exp(carried.values().value[part][site]);
                }
            }
        }
    }

    private void sweep() {
        // Where sites are stored, the slowest of them sets the run's length, and a draw costs more than a step.
        updateSites(shared.model().storesSites() ? 3 : 1);
        Coordinates givenSites = Unconstrained.of(new GivenSites(shared.model().priors(), carried.values()));
        double logDensity = givenSites.logDensity(point);
        for (int i = 0; i < point.length; i++) {
            double[] direction = new double[point.length];
            direction[i] = 1 / Math.sqrt(sites);
            logDensity = Slice.along(givenSites, point, logDensity, direction, random);
        }
        carry();
    }

    private void updateSites(int steps) {
        for (int i = 0; i < steps; i++) {
            carried.values().update(Population.both(hyperparameters()), shared.sketch(), random, shared.workers());
        }
    }

    /** A Metropolis-adjusted Langevin step, which for a normal target of the shared shape is always accepted. */
    private void carry() {
        carried.anchorAt(hyperparameters());
        double persistence = PERSISTENCES[random.nextInt(PERSISTENCES.length)];
        double spread = Math.sqrt(1 - persistence * persistence);
        double[] force = new double[point.length];
        double before = evaluate(point, force);
        double[] noise = Densities.noise(point.length, random);
        double[] step = Matrices.plus(Matrices.scaled(spread, noise), 1 - persistence, force);
        double[] candidate = point.clone();
        shared.shape().addStep(1, step, candidate);
        double after = evaluate(candidate, force);
        double[] back = Matrices.scaled(1 / spread, Matrices.plus(step, 1 - persistence, force));
        double logRatio = after - before + (Matrices.dot(noise, noise) - Matrices.dot(back, back)) / 2;
        if (logRatio > -random.nextExponential()) {
            point = candidate;
            carried.accept();
        }
    }

    private double evaluate(double[] at, double[] force) {
        double[] gradient = new double[at.length];
        double logDensity = ((Gradient) coordinates).logDensity(at, gradient);
        shared.shape().standardiseGradient(gradient, force);
        return logDensity;
    }

    private double[] hyperparameters() {
        double[] values = new double[point.length];
        coordinates.toParameters(point, values);
        return values;
    }

    @Override
    public void save(DataOutput out) throws IOException {
        StoredArrays.write(out, point);
        for (double[] values : carried.values().value) {
            StoredArrays.write(out, values);
        }
    }

    @Override
    public void restore(DataInput in) throws IOException {
        StoredArrays.read(in, point);
        for (double[] values : carried.values().value) {
            StoredArrays.read(in, values);
        }
        carried.values().evaluateAll();
    }
}
