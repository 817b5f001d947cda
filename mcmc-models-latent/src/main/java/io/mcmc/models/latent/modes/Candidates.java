package io.mcmc.models.latent.modes;

import io.mcmc.models.latent.modes.NormalOptima.Optimum;
import io.mcmc.models.latent.sampler.Components;
import io.mcmc.models.latent.sampler.Start;
import io.mcmc.models.latent.trait.Symmetry;
import io.mcmc.models.latent.trait.Traits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;

/** The starts from which chains may reach different modes that matter. Most data have only one. */
final class Candidates {
    private static final int MOST_OPTIMA = 8;
    private static final int MOST_STARTS = 24;

    /** The starts with random scores and orientations that are added for each factor, if the constraints conflict. */
    private static final int RANDOM_STARTS = 3;

    /** How much log likelihood a mode's width and prior might make up for, beside one for each column. */
    private static final double MARGIN = 20;

    /** The share of an optimum's gain that may be an artefact of taking ordered or missing cells for normal ones. */
    private static final double ARTEFACT = 0.6;

    private Candidates() {}

    static List<Start> of(Traits traits, RandomGenerator random) {
        Components components = new Components(traits.answers());
        int factors = traits.layout().factors();
        double[][] principal = components.principal(factors, random);
        Start usual = new Start(traits, components, principal, random);
        List<Optimum> optima = traits.answers().cells() == 0
                ? List.of()
                : new NormalOptima(traits, components).search(principal, random);
        if (optima.isEmpty()) {
            return List.of(usual);
        }
        List<Optimum> ranked = optima.stream()
                .sorted(Comparator.comparingDouble(optimum -> -optimum.gain()))
                .limit(MOST_OPTIMA)
                .toList();
        List<Start> starts = new ArrayList<>();
        boolean conflict = false;
        for (Optimum optimum : ranked) {
            // Constraints that conflict with the best optimum can make up for any loss of likelihood.
            if (conflict || optimum.gain() > leastGain(traits, ranked.get(0).gain())) {
                starts.add(new Start(traits, components, components.scores(optimum.weights()), random));
                conflict = starts.get(0).conflicts();
            }
        }
        if (starts.size() == 1 && !conflict) {
            return optima.size() == 1 && !usual.conflicts() ? List.of(usual) : starts;
        }
        starts.add(usual);
        Symmetry symmetry = Symmetry.of(traits.prior());
        for (Start start : List.copyOf(starts)) {
            for (int lane = 1; lane <= factors && start.conflicts(); lane++) {
                if (!symmetry.joins(lane, lane) && starts.size() < MOST_STARTS) {
                    starts.add(start.mirrored(lane));
                }
            }
        }
        for (int i = 0; conflict && i < Math.min(MOST_STARTS, RANDOM_STARTS * factors); i++) {
            double[][] weights = new double[factors][];
            for (int k = 0; k < factors; k++) {
                weights[k] = random.doubles(traits.layout().columns(), -1, 1).toArray();
            }
            starts.add(Start.unoriented(traits, components, components.scores(weights)));
        }
        return starts;
    }

    private static double leastGain(Traits traits, double best) {
        boolean isNormal = traits.continuousColumns() == traits.layout().columns()
                && traits.answers().observedShare() == 1;
        return best
                - (isNormal ? 0.05 : ARTEFACT) * Math.abs(best)
                - MARGIN
                - traits.layout().columns();
    }
}
