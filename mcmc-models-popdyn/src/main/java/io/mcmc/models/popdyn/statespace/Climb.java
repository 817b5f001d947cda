package io.mcmc.models.popdyn.statespace;

import io.mcmc.api.Density;
import io.mcmc.api.Workers;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.models.popdyn.common.Unknown;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.Mode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A climb from one {@link StateSpace.Lead} to a peak of the unknowns' posterior, with the path integrated out by
 * Laplace's method: that is the weight of a particle without noise. The sds are held at first, so that the path comes to
 * follow the readings that the lead trusts before anything else can move. A climb takes no random numbers.
 */
final class Climb {
    private static final int PASSES = 2;

    /** A climb in all the unknowns costs the square of their number, so only the most different leads go on to one. */
    private static final int MOST_CLIMBS = 8;

    /** Paths whose states are all closer than this tell the same story. */
    private static final double SAME_PATH = 0.1;

    /** The width, in each coordinate, that is supposed of a peak whose curvature cannot be found. */
    private static final double SUPPOSED_WIDTH = 0.2;

    private final int[] sds;
    private Guide guide;
    private GuidedPath paths;
    private final Particle trial;
    private final Particle best;

    /** A local maximum, with a guide that is linearised there and the normal approximation of its coordinates. */
    record Peak(Guide guide, Particle top, Ellipse shape) {
        double logMass() {
            return top.logWeight + shape.logVolume() + shape.dimension() * StandardNormal.LOG_NORMALISER;
        }
    }

    /** The peaks that the model's leads reach, heaviest first; several may be the same. */
    static List<Peak> fromLeads(StateSpace space, Workers workers) {
        List<StateSpace.Lead> leads = space.leads();
        Climb[] started = new Climb[leads.size()];
        workers.forEach(started.length, i -> started[i] = new Climb(space, leads.get(i)));
        List<Climb> chosen = mostDifferent(started);
        Peak[] peaks = new Peak[chosen.size()];
        workers.forEach(peaks.length, i -> peaks[i] = chosen.get(i).finish());
        return Arrays.stream(peaks)
                .sorted(Comparator.comparingDouble(peak -> -peak.logMass()))
                .toList();
    }

    /** Takes the highest climb, and then each time the one that is farthest from all those taken. */
    private static List<Climb> mostDifferent(Climb[] climbs) {
        List<Climb> left = new ArrayList<>(
                Arrays.stream(climbs).filter(climb -> climb.best.isFeasible()).toList());
        left.sort(Comparator.comparingDouble(climb -> -climb.best.logWeight));
        List<Climb> chosen = new ArrayList<>();
        while (!left.isEmpty() && chosen.size() < MOST_CLIMBS) {
            Climb farthest = left.get(0);
            for (Climb climb : left) {
                farthest = climb.distance(chosen) > farthest.distance(chosen) ? climb : farthest;
            }
            if (farthest.distance(chosen) < SAME_PATH) {
                break;
            }
            left.remove(farthest);
            chosen.add(farthest);
        }
        return chosen;
    }

    /** Climbs that hold different sds never count as the same. */
    private double distance(List<Climb> others) {
        double least = Double.POSITIVE_INFINITY;
        for (Climb other : others) {
            double gap = 0;
            for (int t = 0; t < best.path.length; t++) {
                gap = Math.max(gap, Math.abs(best.path[t] - other.best.path[t]));
            }
            boolean sameSds = Arrays.stream(sds).allMatch(i -> best.point[i] == other.best.point[i]);
            least = Math.min(least, sameSds ? gap : gap + SAME_PATH);
        }
        return least;
    }

    private Climb(StateSpace space, StateSpace.Lead lead) {
        sds = Unknown.sdPositions(space.unknowns());
        guide = Guide.about(space, Parametrisation.fromEdge(space), lead.anchor(), PASSES);
        paths = new GuidedPath(guide);
        trial = guide.newParticle();
        best = guide.newParticle();
        for (double[] values : lead.starts()) {
            guide.parametrisation().toPoint(values, trial.point);
            evaluate();
        }
        if (best.isFeasible()) {
            ascend(IntStream.range(0, space.unknowns().size())
                    .filter(i -> Arrays.binarySearch(sds, i) < 0)
                    .toArray());
        }
    }

    private Peak finish() {
        reanchor();
        Optional<Mode> mode = ascend(IntStream.range(0, guide.dimension()).toArray());
        double[] widths = new double[guide.dimension()];
        Arrays.fill(widths, SUPPOSED_WIDTH);
        Ellipse shape = mode.map(Mode::ellipse).orElseGet(() -> Ellipse.diagonal(best.point, widths));
        return new Peak(guide, best, shape);
    }

    /** Linearises about the best path so far, unless that makes its point infeasible. */
    private void reanchor() {
        Guide moved = guide.about(new StateSpace.Anchor(best.path.clone(), best.offsets.clone()), PASSES);
        GuidedPath movedPaths = new GuidedPath(moved);
        trial.copyFrom(best);
        movedPaths.complete(trial);
        if (trial.isFeasible()) {
            guide = moved;
            paths = movedPaths;
            best.copyFrom(trial);
        }
    }

    /** Climbs from the best point so far, in some of its coordinates. */
    private Optional<Mode> ascend(int[] free) {
        trial.copyFrom(best);
        Density slice = some -> {
            for (int i = 0; i < free.length; i++) {
                trial.point[free[i]] = some[i];
            }
            return evaluate();
        };
        return Mode.near(
                slice, Arrays.stream(free).mapToDouble(i -> best.point[i]).toArray(), Workers.SERIAL);
    }

    private double evaluate() {
        paths.complete(trial);
        if (trial.logWeight > best.logWeight) {
            best.copyFrom(trial);
        }
        return trial.logWeight;
    }
}
