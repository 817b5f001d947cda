package io.mcmc.models.basic.density;

import io.mcmc.api.Density;
import io.mcmc.api.Finding;
import io.mcmc.api.SamplingContext;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.tail.ParetoFit;
import io.mcmc.sampling.geometry.Ellipse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/**
 * An integral's estimate, from uniform points if they can be trusted and from {@link AdaptedPoints} if not.
 *
 * @param estimate NaN if the integral diverges
 * @param logUnit the log of the unit of the estimate and its error
 */
record Integral(double estimate, double error, double logUnit, int hits, List<Finding> findings) {
    /** A method is judged on at least so many points, however few are asked for. */
    private static final int JUDGED = 20_000;

    /** Uniform points serve up to this Pareto k, which leaves their variance well clear of infinite. */
    private static final double LIGHT_TAIL = 0.3;

    /** Uniform points must be worth this many equal terms, and so many must fall in each peak that matters. */
    private static final double ENOUGH = 300;

    /** The greatest share of an integral that may lie within rounding of a pole. */
    private static final double UNRESOLVED = 0.01;

    /** So many climbs for each known peak check that no other is missed; one as easy to reach escapes 1 time in e^8. */
    private static final int CLIMBS = 8;

    private static final int MOST_CLIMBS = 1000;
    private static final int ATTEMPTS = 3;

    static Integral of(Integrand integrand, List<Density> bumps, int draws, SamplingContext context) {
        Box box = integrand.box();
        Optional<Sample> uniform = box.isBounded()
                ? Optional.of(Sample.of(count -> integrand.sample(count, context.random()), draws))
                : Optional.empty();
        Peaks peaks = Peaks.of(box, integrand, bumps, context);
        Divergence divergence = new Divergence(integrand, context.random());
        Optional<double[]> place = divergence.find(peaks.summits());
        if (place.isPresent()) {
            return new Integral(
                    Double.NaN,
                    Double.NaN,
                    0,
                    0,
                    failure("The integral of the integrand's size diverges, or all but diverges, towards "
                            + integrand.declarations().describe(place.get())
                            + ". Check the integrand, or keep the bounds away from there."));
        }
        if (uniform.isPresent() && divergence.poles().isEmpty() && serves(uniform.get(), draws, integrand, peaks)) {
            Tally tally = uniform.get().kept;
            return new Integral(
                    tally.mean(), tally.error(), tally.logUnit() + box.logVolume(), tally.hits(), List.of());
        }
        return adapted(integrand, peaks.shapes(), divergence, draws, context.random());
    }

    /** Adapts the points again while further climbs find peaks that they miss. */
    private static Integral adapted(
            Integrand integrand, List<Ellipse> found, Divergence divergence, int draws, RandomGenerator random) {
        CompassSearch search = new CompassSearch(integrand.box(), integrand);
        List<Ellipse> peaks = new ArrayList<>(found);
        AdaptedPoints points;
        List<Ellipse> missed;
        int attempts = 0;
        do {
            points = new AdaptedPoints(integrand, peaks, divergence.poles(), random);
            missed = Peaks.climbed(search, Math.min(MOST_CLIMBS, CLIMBS * (peaks.size() + 2)), random).stream()
                    .filter(points::misses)
                    .toList();
            peaks.addAll(missed);
        } while (!missed.isEmpty() && ++attempts < ATTEMPTS);
        Sample adapted = Sample.of(points::sample, draws);
        Tally tally = adapted.kept;
        return new Integral(
                tally.mean(),
                Math.hypot(tally.error(), Math.exp(divergence.logUnresolved() - tally.logUnit())),
                tally.logUnit(),
                tally.hits(),
                missed.isEmpty()
                        ? verdict(adapted, points, divergence)
                        : failure(
                                "The integrand has more peaks than the search can find, so the estimate is too small. Split the box."));
    }

    /** The points that were asked for, and those by which their method is judged, which are the same if they are many. */
    private record Sample(Tally kept, Tally judged) {
        static Sample of(IntFunction<Tally> method, int draws) {
            Tally kept = method.apply(draws);
            return new Sample(kept, draws < JUDGED ? method.apply(JUDGED) : kept);
        }
    }

    private static boolean serves(Sample uniform, int draws, Integrand integrand, Peaks peaks) {
        Box box = integrand.box();
        double efficiency = uniform.judged.efficiency();
        if (!uniform.judged.isSound(LIGHT_TAIL) || efficiency < Math.min(0.25, ENOUGH / draws)) {
            return false;
        }
        double logError = Math.log(uniform.kept.error()) + uniform.kept.logUnit() + box.logVolume();
        for (Ellipse peak : peaks.shapes()) {
            double share = Math.exp(box.logDensityOfDraw(peak.centre())
                    + peak.logVolume()
                    + peak.dimension() * StandardNormal.LOG_NORMALISER);
            boolean matters = AdaptedPoints.logMass(integrand, peak) > logError - Math.log(100);
            if (matters && share * Math.max(draws, JUDGED) < ENOUGH) {
                return false;
            }
        }
        return true;
    }

    private static List<Finding> verdict(Sample adapted, AdaptedPoints points, Divergence divergence) {
        Tally judged = adapted.judged;
        if (adapted.kept.isZero()) {
            return failure((judged.hits() == 0 ? "No point fell in the region" : "The integrand was 0 at every point")
                    + ", so the integral may lie where none fell. Shrink the box or raise --draws.");
        }
        if (!judged.isSound(ParetoFit.RELIABLE_K)) {
            return failure(String.format(
                    Locale.ROOT,
                    "A few points carry the sum (Pareto k %.2f), even when they are adapted to the integrand, so neither"
                            + " the estimate nor its error holds. The integral may diverge; if not, change variables"
                            + " or split the box.",
                    judged.paretoK()));
        }
        if (divergence.logUnresolved() - judged.logSize() > Math.log(UNRESOLVED)
                || points.shareAtLimit() > UNRESOLVED) {
            return failure(
                    "Too much of the integral lies within rounding of a pole or a bound, so it may diverge. If not, change variables to remove the pole.");
        }
        return List.of(new Finding(
                Finding.Severity.NOTE, "Uniform points would not serve, so they were adapted to the integrand."));
    }

    private static List<Finding> failure(String message) {
        return List.of(new Finding(Finding.Severity.FAILURE, message));
    }
}
