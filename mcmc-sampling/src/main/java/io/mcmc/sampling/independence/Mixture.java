package io.mcmc.sampling.independence;

import io.mcmc.api.Density;
import io.mcmc.api.Workers;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.Mode;
import io.mcmc.sampling.geometry.StoredArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** A normalised proposal distribution: ellipses with shares, each with the same heavy tails. Immutable. */
public final class Mixture implements Density {
    private final List<Ellipse> ellipses;
    private final double[] shares;
    private final double[] logScales;
    private final Tails tails;

    /** The shares sum to 1. */
    Mixture(List<Ellipse> ellipses, double[] shares, Tails tails) {
        this.ellipses = List.copyOf(ellipses);
        this.shares = shares;
        this.tails = tails;
        logScales = new double[shares.length];
        for (int i = 0; i < shares.length; i++) {
            logScales[i] = Math.log(shares[i]) - ellipses.get(i).logVolume();
        }
    }

    public static Mixture of(Ellipse ellipse) {
        return new Mixture(List.of(ellipse), new double[] {1}, new Tails(ellipse.dimension()));
    }

    /** A part at each mode, by its estimated mass; but that estimate can be far out, so a tenth is spread evenly. */
    public static Mixture of(List<Mode> modes) {
        List<Ellipse> ellipses = new ArrayList<>();
        double[] logMasses = new double[modes.size()];
        for (Mode mode : modes) {
            logMasses[ellipses.size()] = mode.logMass();
            ellipses.add(mode.ellipse());
        }
        double[] shares = LogWeights.shares(logMasses);
        for (int i = 0; i < shares.length; i++) {
            shares[i] = 0.9 * shares[i] + 0.1 / shares.length;
        }
        return new Mixture(ellipses, shares, new Tails(ellipses.get(0).dimension()));
    }

    /** This and another in equal parts. */
    public Mixture and(Mixture other) {
        List<Ellipse> both = new ArrayList<>(ellipses);
        both.addAll(other.ellipses);
        double[] halves = Arrays.copyOf(shares, both.size());
        System.arraycopy(other.shares, 0, halves, shares.length, other.shares.length);
        return new Mixture(both, Matrices.scaled(0.5, halves), tails);
    }

    /** This mixture with its tails aimed at the target's, if it has a single ellipse. */
    Mixture aimed(Density target, Workers workers) {
        return shares.length > 1 ? this : new Mixture(ellipses, shares, tails.aimed(target, ellipses.get(0), workers));
    }

    List<Ellipse> ellipses() {
        return ellipses;
    }

    Tails tails() {
        return tails;
    }

    /** One of the ellipses, by their shares. */
    public Ellipse pick(RandomGenerator random) {
        return ellipses.get(LogWeights.pick(shares, random));
    }

    /** A new point. */
    public double[] draw(RandomGenerator random) {
        double[] z = tails.draw(random);
        return pick(random).pointAt(1, z);
    }

    /** Fills the first array with new points, and the second with their log densities. */
    public void draw(RandomGenerator random, double[][] points, double[] logDensities) {
        for (int i = 0; i < points.length; i++) {
            double[] z = tails.draw(random);
            points[i] = pick(random).pointAt(1, z);
            logDensities[i] = shares.length == 1 ? logScales[0] + tails.logDensity(z) : logDensity(points[i]);
        }
    }

    @Override
    public double logDensity(double[] point) {
        return LogWeights.total(logParts(point));
    }

    /** Each ellipse's term of the density. */
    double[] logParts(double[] point) {
        double[] parts = logScales.clone();
        for (int i = 0; i < parts.length; i++) {
            parts[i] += tails.logDensity(ellipses.get(i).standardise(point));
        }
        return parts;
    }

    public void save(DataOutput out) throws IOException {
        out.writeInt(shares.length);
        StoredArrays.write(out, shares);
        for (Ellipse ellipse : ellipses) {
            ellipse.save(out);
        }
        tails.save(out);
    }

    public static Mixture restore(DataInput in, int dimension) throws IOException {
        double[] shares = StoredArrays.read(in, new double[in.readInt()]);
        List<Ellipse> ellipses = new ArrayList<>();
        while (ellipses.size() < shares.length) {
            ellipses.add(Ellipse.restore(in, dimension));
        }
        return new Mixture(ellipses, shares, Tails.restore(in, dimension));
    }
}
