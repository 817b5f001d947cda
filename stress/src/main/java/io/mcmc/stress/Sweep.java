package io.mcmc.stress;

import io.mcmc.core.Mcmc;
import io.mcmc.core.chain.Threads;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the sweep. A trial is named {@code FAMILY/KIND/NUMBER}, and an argument selects those that start with it. */
public final class Sweep {
    private record Family(String name, List<Kind> kinds) {}

    private static final List<Family> FAMILIES = List.of(
            new Family("basic", BasicProblems.KINDS),
            new Family("regression", RegressionProblems.KINDS),
            new Family("multilevel", MultilevelProblems.KINDS),
            new Family("changepoint", ChangePointProblems.KINDS),
            new Family("popdyn", PopulationProblems.KINDS),
            new Family("latent", LatentProblems.KINDS));

    private final Mcmc mcmc = Mcmc.create();
    private final List<String> prefixes = new ArrayList<>();
    private final Map<String, Integer> settings = new HashMap<>();

    private Sweep(String[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            if (List.of("--sets", "--first", "--threads").contains(arguments[i])) {
                settings.put(arguments[i], Integer.parseInt(arguments[++i]));
            } else {
                prefixes.add(arguments[i]);
            }
        }
    }

    public static void main(String[] arguments) {
        Sweep sweep = new Sweep(arguments);
        boolean passed = true;
        int count = 0;
        for (Family family : FAMILIES) {
            List<Trial> trials = sweep.run(family);
            count += trials.size();
            passed &= trials.isEmpty() || Findings.judge(family.name(), trials);
        }
        if (count == 0) {
            System.out.println("No trial's name starts with " + String.join(" or ", sweep.prefixes) + ".");
        }
        System.exit(passed && count > 0 ? 0 : 1);
    }

    private record Planned(String name, Kind kind, int number) {}

    /** The kinds take turns, so that each has an equal share of the family's data sets. */
    private List<Trial> run(Family family) {
        List<Planned> planned = new ArrayList<>();
        int kinds = family.kinds().size();
        for (int set = 0; kinds > 0 && set < settings.getOrDefault("--sets", 200); set++) {
            Kind kind = family.kinds().get(set % kinds);
            int number = settings.getOrDefault("--first", 1) + set / kinds;
            String name = family.name() + "/" + kind.name() + "/" + number;
            if (prefixes.isEmpty() || prefixes.stream().anyMatch((name + "/")::startsWith)) {
                planned.add(new Planned(name, kind, number));
            }
        }
        Trial[] trials = new Trial[planned.size()];
        int threads = settings.getOrDefault("--threads", Runtime.getRuntime().availableProcessors());
        new Threads(threads).forEach(trials.length, index -> {
            Planned each = planned.get(index);
            trials[index] = Trial.of(mcmc, each.name(), each.kind(), each.number());
            Findings.print(trials[index]);
        });
        return Arrays.asList(trials);
    }
}
