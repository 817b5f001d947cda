package io.mcmc.models.latent.modes;

import io.mcmc.api.Workers;
import io.mcmc.math.random.RandomStream;
import io.mcmc.models.latent.sampler.LocalSampler;
import io.mcmc.models.latent.sampler.Start;
import io.mcmc.models.latent.trait.Traits;
import io.mcmc.sampling.geometry.Ellipse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs a pilot from each start, tells their modes apart, weighs these and drops the negligible ones. */
final class ModeSurvey {
    /** A mode with less than this share of the heaviest's mass changes no summary by its Monte Carlo error. */
    private static final double NEGLIGIBLE = 1e-3;

    private static final int FIRST_WEIGHTS = 20;

    /** The log mass that a short pilot may miss, by not yet having crossed its mode. */
    private static final double UNMIXED = 3;

    private static final int FINAL_WEIGHTS = 100;

    /** A basin fitted to n draws in d dimensions adds about d² / n to the variance of its log weights. */
    private static final int FEWEST_DRAWS = 600;

    private static final int MOST_DRAWS = 4000;

    /** A mode that matters, or the only one. */
    record Mode(Pilot pilot, Basin basin, Mass mass) {}

    private ModeSurvey() {}

    /** The modes, with the heaviest first; none if no pilot moves. */
    static List<Mode> of(Traits traits, LocalSampler sampler, List<Start> starts, long seed, Workers workers) {
        Territories territories =
                new Territories(traits, starts.stream().map(Start::centre).toList());
        List<Pilot> pilots = map(
                workers,
                starts.size(),
                s -> new Pilot(traits, sampler, starts.get(s), territories, RandomStream.of(seed, s)));
        List<Mode> distinct = new ArrayList<>();
        for (Pilot pilot : pilots) {
            if (distinct.stream()
                    .noneMatch(mode -> !pilot.isApartFrom(mode.pilot) && mode.basin.holds(pilot.states()))) {
                pilot.firstBasin().ifPresent(basin -> distinct.add(new Mode(pilot, basin, new Mass(0, 0, 0))));
            }
        }
        if (distinct.size() < 2) {
            return distinct;
        }
        List<Mode> rivals = heavy(map(
                workers,
                distinct.size(),
                m -> weighed(distinct.get(m).pilot, distinct.get(m).basin, FIRST_WEIGHTS, UNMIXED)));
        int dimension = rivals.get(0).basin.dimension();
        if (rivals.size() == 1 || dimension > Ellipse.LARGEST_DENSE) {
            return rivals;
        }
        List<Basin> basins = rivals.stream().map(Mode::basin).toList();
        int draws = Math.max(FEWEST_DRAWS, Math.min(MOST_DRAWS, dimension * dimension));
        return heavy(map(workers, rivals.size(), m -> {
            Pilot pilot = rivals.get(m).pilot;
            Optional<Basin> refitted = pilot.refit(state -> Basin.nearest(basins, state) == m, draws);
            return refitted.isPresent() ? weighed(pilot, refitted.get(), FINAL_WEIGHTS, 0) : rivals.get(m);
        }));
    }

    private static Mode weighed(Pilot pilot, Basin basin, int count, double doubt) {
        return new Mode(pilot, basin, pilot.weigh(basin, count).withMoreDoubt(doubt));
    }

    private static List<Mode> heavy(List<Mode> modes) {
        return modes.stream()
                .filter(mode -> modes.stream().allMatch(other -> mode.mass.mayExceed(NEGLIGIBLE, other.mass)))
                .sorted(Comparator.comparingDouble(mode -> -mode.mass.log()))
                .toList();
    }

    private static <T> List<T> map(Workers workers, int count, IntFunction<T> task) {
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(count);
        workers.forEach(count, i -> results.set(i, task.apply(i)));
        return IntStream.range(0, count).mapToObj(results::get).toList();
    }
}
