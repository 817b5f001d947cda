package io.mcmc.sampling.independence;

import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Kernels;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.RunningMoments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Fits mixtures to points, by moments and EM. */
public final class MixtureFit {
    /** The dimension up to which a few thousand points can place several ellipses. */
    public static final int LARGEST_CLUSTERED = 12;

    private MixtureFit() {}

    /** A mixture of at most so many ellipses for draws from a posterior; empty if they do not span the space. */
    public static Optional<Mixture> toDraws(double[][] draws, int parts, RandomGenerator random) {
        int dimension = draws[0].length;
        RunningMoments moments =
                new RunningMoments(dimension, dimension <= Ellipse.LARGEST_DENSE && draws.length > 4 * dimension);
        for (double[] draw : draws) {
            moments.add(draw, 1);
        }
        Optional<Ellipse> whole = moments.ellipse(1e-6 * draws.length);
        if (parts == 1 || whole.isEmpty()) {
            return whole.map(Mixture::of);
        }
        double[] halves = new double[dimension];
        Arrays.fill(halves, 0.5);
        Ellipse seed = whole.get().compose(Ellipse.diagonal(new double[dimension], halves));
        List<Ellipse> seeds = new ArrayList<>();
        while (seeds.size() < parts) {
            seeds.add(seed.movedTo(draws[random.nextInt(draws.length)]));
        }
        Mixture mixture = new Mixture(seeds, even(parts), new Tails(dimension));
        for (int step = 0; step < 8; step++) {
            mixture = stepOfEm(mixture, draws, even(draws.length));
        }
        return Optional.of(mixture);
    }

    private static double[] even(int count) {
        double[] shares = new double[count];
        Arrays.fill(shares, 1.0 / count);
        return shares;
    }

    /** A mixture nearer to the target of a pilot's weights. */
    static Mixture toPilot(Pilot pilot) {
        Mixture mixture = pilot.proposal();
        if (mixture.ellipses().size() > 1) {
            return stepOfEm(mixture, pilot.points(), pilot.weights());
        }
        Ellipse ellipse = corrected(mixture.ellipses().get(0), pilot);
        double[][] standard = new double[pilot.points().length][];
        for (int i = 0; i < standard.length; i++) {
            standard[i] = ellipse.standardise(pilot.points()[i]);
        }
        return new Mixture(List.of(ellipse), even(1), mixture.tails().refitted(standard, pilot.weights()));
    }

    /** An ellipse that is left too few effective points to move keeps its place, and every one keeps some share. */
    private static Mixture stepOfEm(Mixture mixture, double[][] points, double[] weights) {
        List<Ellipse> ellipses = new ArrayList<>(mixture.ellipses());
        int dimension = points[0].length;
        RunningMoments[] moments = new RunningMoments[ellipses.size()];
        Arrays.setAll(moments, part -> new RunningMoments(dimension, true));
        double[] squares = new double[moments.length];
        for (int i = 0; i < points.length; i++) {
            double[] memberships = LogWeights.shares(mixture.logParts(points[i]));
            for (int part = 0; part < moments.length; part++) {
                double weight = weights[i] * memberships[part];
                moments[part].add(points[i], weight);
                squares[part] += weight * weight;
            }
        }
        double[] shares = new double[moments.length];
        for (int part = 0; part < moments.length; part++) {
            double weight = moments[part].weight();
            shares[part] = weight + 0.05 / moments.length;
            if (weight * weight > 5 * (dimension + 1) * squares[part]) {
                ellipses.set(part, moments[part].ellipse(1e-6 * weight).orElse(ellipses.get(part)));
            }
        }
        double total = Kernels.scalar().sum(shares, shares.length);
        return new Mixture(ellipses, Matrices.scaled(1 / total, shares), mixture.tails());
    }

    /**
     * Corrects an ellipse to the target's mean and covariance. The same points, weighted to the ellipse's own normal,
     * have known moments; only the difference is estimated, so a good ellipse is not spoilt by the pilot's noise. Each
     * correction is shrunk by the share of it that noise explains.
     */
    private static Ellipse corrected(Ellipse ellipse, Pilot pilot) {
        int dimension = ellipse.dimension();
        int count = pilot.points().length;
        double[][] standard = new double[count][];
        double[] toNormal = new double[count];
        for (int i = 0; i < count; i++) {
            standard[i] = ellipse.standardise(pilot.points()[i]);
            toNormal[i] = -Matrices.dot(standard[i], standard[i]) / 2 - pilot.logProposals()[i];
        }
        double[] differences = Matrices.plus(pilot.weights(), -1, LogWeights.shares(toNormal));
        double[] shift = new double[dimension];
        double[][] change = new double[dimension][dimension];
        double shiftNoise = 0;
        double changeNoise = 0;
        for (int i = 0; i < count; i++) {
            double[] z = standard[i];
            Kernels.axpy(differences[i], z, shift, 0, dimension);
            for (int j = 0; j < dimension; j++) {
                Kernels.axpy(differences[i] * z[j], z, change[j], 0, dimension);
            }
            double square = Matrices.dot(z, z);
            shiftNoise += differences[i] * differences[i] * square;
            changeNoise += differences[i] * differences[i] * square * square;
        }
        double changeSize = 0;
        for (int j = 0; j < dimension; j++) {
            Kernels.axpy(-shift[j], shift, change[j], 0, dimension);
            changeSize += Matrices.dot(change[j], change[j]);
        }
        double[] centre = Matrices.scaled(signalShare(Matrices.dot(shift, shift), shiftNoise), shift);
        double[][] shrunk = Matrices.shifted(signalShare(changeSize, changeNoise), change, 0);
        return ellipse.compose(
                Ellipse.ofCovariance(centre, Matrices.shifted(1, shrunk, 1)).orElse(Ellipse.unit(centre)));
    }

    private static double signalShare(double size, double noise) {
        return size > noise ? 1 - noise / size : 0;
    }
}
