package io.mcmc.models.latent.modes;

import io.mcmc.models.latent.sampler.LocalSampler;
import io.mcmc.models.latent.sampler.Start;
import io.mcmc.models.latent.sampler.Walker;
import io.mcmc.models.latent.trait.ScoreIntegral;
import io.mcmc.models.latent.trait.Traits;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** A short chain that settles in one mode, and describes and weighs it. */
final class Pilot {
    private static final int WARM_UP = 80;
    private static final int FIRST_DRAWS = 80;

    /** The sweeps in which a pilot settles again, if its warm-up has led it out of its territory. */
    private static final int RETURN = 20;

    /** A pilot that tries to leave its territory more often than this has no mode there. */
    private static final int MOST_ESCAPES = 10;

    private final Traits traits;
    private final RandomGenerator random;
    private final Walker walker;
    private final List<double[]> states = new ArrayList<>();
    private Predicate<double[]> region;
    private int escapes;

    /** The territory that the first draws kept to; -1 if they could not. */
    private final int territory;

    /** It keeps to the start's territory if it can, since a shallow mode slows a chain most and is the soonest lost. */
    Pilot(Traits traits, LocalSampler sampler, Start start, Territories territories, RandomGenerator random) {
        this.traits = traits;
        this.random = random;
        walker = sampler.newWalker(random);
        double[] first = start.jittered(random);
        walker.warmUp(List.of(first), WARM_UP);
        double[] settled = walker.state();
        int home = territories.of(start.centre());
        region = state -> territories.of(state) == home;
        boolean strayed = !region.test(settled);
        if (strayed) {
            walker.moveTo(first);
        }
        for (int i = strayed ? -RETURN : 0; i <= FIRST_DRAWS && escapes <= MOST_ESCAPES; i++) {
            double[] state = next();
            if (i >= 0) {
                states.add(state);
            }
        }
        territory = escapes > MOST_ESCAPES ? -1 : home;
        if (territory < 0) {
            region = state -> true;
            walker.moveTo(settled);
            states.clear();
            while (states.size() <= FIRST_DRAWS) {
                states.add(next());
            }
        }
    }

    /** Whether each has found a mode in a different territory. */
    boolean isApartFrom(Pilot other) {
        return territory >= 0 && other.territory >= 0 && territory != other.territory;
    }

    /** The first draws. */
    List<double[]> states() {
        return states;
    }

    Optional<Basin> firstBasin() {
        Iterator<double[]> each = states.iterator();
        return Basin.of(traits, each::next, FIRST_DRAWS);
    }

    /** Keeps to a region from now on, and fits a basin to so many further draws. */
    Optional<Basin> refit(Predicate<double[]> within, int count) {
        region = within;
        states.stream().filter(within).findFirst().ifPresent(walker::moveTo);
        return Basin.of(traits, this::next, count);
    }

    private double[] next() {
        double[] before = walker.state();
        walker.sweep(false);
        double[] after = walker.state();
        if (region.test(after)) {
            return after;
        }
        escapes++;
        walker.moveTo(before);
        return before;
    }

    /** Weighs the mode by so many further draws, which the basin has not been fitted to. */
    Mass weigh(Basin basin, int count) {
        ScoreIntegral integral = walker.integral();
        double[] atPosterior = new double[count];
        double[] atBasin = new double[count];
        for (int i = 0; i < count; i++) {
            next();
            double[] state = next();
            atPosterior[i] = integral.atCurrent(state) - basin.logDensity(state);
            atBasin[i] = basin.draw(state, random)
                    .filter(region)
                    .map(candidate -> integral.atFresh(candidate, random) - basin.logDensity(candidate))
                    .filter(ratio -> !ratio.isNaN())
                    .orElse(Double.NEGATIVE_INFINITY);
        }
        return Mass.of(atPosterior, atBasin);
    }
}
