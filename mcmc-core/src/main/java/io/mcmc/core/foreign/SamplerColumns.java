package io.mcmc.core.foreign;

import io.mcmc.api.Draws;
import io.mcmc.api.Transition;
import io.mcmc.math.sample.Moments;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The columns in which Stan and ArviZ describe the sampler, and not the posterior. */
final class SamplerColumns {
    /** ArviZ heads a column with a tuple: its group, its name and any indices. */
    private static final Pattern TUPLE = Pattern.compile("\\('(posterior|sample_stats)', '([^']*)'(, .*)?\\)");

    private static final Map<String, String> STAN_NAMES = Map.of(
            "acceptance_rate", "accept_stat",
            "diverging", "divergent",
            "step_size", "stepsize",
            "n_steps", "n_leapfrog",
            "tree_depth", "treedepth");

    /** In the order of {@link Transition#QUANTITIES}. */
    private static final List<String> OF_TRANSITIONS = List.of("divergent__", "treedepth__", "energy__");

    private SamplerColumns() {}

    /** A column's name as Stan would have it, if ArviZ wrote it. */
    static String name(String column) {
        Matcher tuple = TUPLE.matcher(column);
        if (!tuple.matches()) {
            return column;
        }
        String name = tuple.group(2);
        return tuple.group(1).equals("posterior") ? name : STAN_NAMES.getOrDefault(name, name) + "__";
    }

    static boolean isOne(String name) {
        return name.endsWith("__") && !name.equals(CmdStan.LOG_DENSITY);
    }

    /** The figures of each of the chains' draws, if any chain has some. */
    static Optional<Draws> transitions(List<ReadChain> chains, Draws draws) {
        if (chains.stream()
                .allMatch(chain -> Collections.disjoint(chain.samplerColumns().keySet(), OF_TRANSITIONS))) {
            return Optional.empty();
        }
        double[][][] values = new double[OF_TRANSITIONS.size()][chains.size()][];
        for (int chain = 0; chain < chains.size(); chain++) {
            double[] unnoted = new double[draws.length(chain)];
            Arrays.fill(unnoted, Double.NaN);
            for (int figure = 0; figure < values.length; figure++) {
                values[figure][chain] =
                        chains.get(chain).samplerColumns().getOrDefault(OF_TRANSITIONS.get(figure), unnoted);
            }
        }
        return Optional.of(Draws.of(Transition.QUANTITIES, values));
    }

    /** One chain's, summed up under the names that our own samplers use. */
    static Map<String, Double> statistics(Map<String, double[]> columns, int mostDepth) {
        Map<String, Double> statistics = new LinkedHashMap<>();
        columns.forEach((name, values) -> {
            switch (name) {
                case "accept_stat__" -> statistics.put("acceptance", Moments.mean(values));
                case "divergent__" ->
                    statistics.put("divergences", Arrays.stream(values).sum());
                case "stepsize__" -> statistics.put("step_size", Moments.mean(values));
                case "n_leapfrog__" -> statistics.put("leapfrogs", Moments.mean(values));
                case "treedepth__" -> {
                    double limit = Arrays.stream(values).reduce(mostDepth, Math::max);
                    statistics.put("saturated", (double) Arrays.stream(values)
                            .filter(depth -> depth == limit)
                            .count());
                }
                default -> {}
            }
        });
        return statistics;
    }
}
