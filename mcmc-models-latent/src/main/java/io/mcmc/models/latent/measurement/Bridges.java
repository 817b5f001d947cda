package io.mcmc.models.latent.measurement;

import io.mcmc.api.InputException;
import io.mcmc.math.regression.Settings;
import io.mcmc.models.latent.trait.Bloc;
import io.mcmc.models.latent.trait.Layout;
import io.mcmc.models.latent.trait.Traits;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Refuses data that fall into separate blocks, unless each block has a direction of its own. */
final class Bridges {
    private static final int MOST_BLOCKS = 6;
    private static final int MOST_NAMES = 3;

    private Bridges() {}

    static void require(Traits traits, Vocabulary words) {
        List<Bloc> blocs = Bloc.separate(traits.answers());
        List<Bloc> adrift = blocs.stream()
                .filter(bloc -> blocs.size() > 1 && laneAdrift(traits, bloc) > 0)
                .toList();
        if (adrift.isEmpty()) {
            return;
        }
        List<String> described = new ArrayList<>();
        for (Bloc bloc : blocs.size() > MOST_BLOCKS ? adrift.subList(0, Math.min(MOST_BLOCKS, adrift.size())) : blocs) {
            described.add("subjects " + some(bloc.subjects(), traits.answers().subjects()) + " with " + words.column
                    + "s " + some(bloc.columns(), traits.answers().columnNames())
                    + (adrift.contains(bloc) ? " (no anchor)" : " (anchored)"));
        }
        Bloc first = adrift.get(0);
        String label = traits.answers().columnNames().get(first.columns().nextSetBit(0));
        throw new InputException("The subjects fall into " + blocs.size() + " blocks that share no " + words.column
                + " whose values vary, so nothing says which way one block faces against another: "
                + String.join("; ", described) + (described.size() < blocs.size() ? "; and others" : "")
                + ". Fit the blocks apart, or anchor each"
                + (traits.layout().factors() > 1 ? " in all its " + words.factors : "") + " by the sign of a "
                + words.score + " or a " + words.loading + ", as in --constrain '"
                + words.name(words.loading, label, laneAdrift(traits, first), traits.layout()) + ">0'.");
    }

    /** The first lane in which nothing gives the bloc a direction; 0 if there is none. */
    private static int laneAdrift(Traits traits, Bloc bloc) {
        Layout layout = traits.layout();
        return IntStream.rangeClosed(1, layout.factors())
                .filter(lane -> bloc.places(layout, lane).noneMatch(traits.prior()::givesDirection))
                .findFirst()
                .orElse(0);
    }

    private static String some(BitSet chosen, List<String> labels) {
        int more = chosen.cardinality() - MOST_NAMES;
        return Settings.list(
                        chosen.stream().limit(MOST_NAMES).mapToObj(labels::get).toList())
                + (more > 0 ? " and " + more + " more" : "");
    }
}
