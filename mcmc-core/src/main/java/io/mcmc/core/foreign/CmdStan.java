package io.mcmc.core.foreign;

import io.mcmc.api.InputException;
import io.mcmc.api.Table;
import io.mcmc.math.sample.Moments;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What CmdStan adds to a table of draws: settings in comments, the sampler's columns, and perhaps the warm-up. */
final class CmdStan {
    private static final String LOG_DENSITY = "lp__";
    private static final Pattern ELEMENT = Pattern.compile("([A-Za-z]\\w*)\\.(\\d[\\d.]*)");

    private CmdStan() {}

    static boolean wrote(Table table) {
        return table.names().get(0).equals(LOG_DENSITY);
    }

    /** Whether a column describes the sampler, and not the posterior. */
    static boolean isInternal(String column) {
        return column.endsWith("__") && !column.equals(LOG_DENSITY);
    }

    /** {@code theta[1,2]} for {@code theta.1.2}. */
    static String bracketed(String column) {
        Matcher element = ELEMENT.matcher(column);
        return element.matches() ? element.group(1) + "[" + element.group(2).replace('.', ',') + "]" : column;
    }

    /** How many of the first rows are warm-up. Output that holds no Markov chain is refused. */
    static int warmUpRows(Path file, Map<String, Integer> comments) {
        String method = setting(comments, "method").orElse("sample");
        if (!Set.of("sample", "sampling", "generate_quantities").contains(method)) {
            throw new InputException(file + " comes from CmdStan's method '" + method
                    + "', so it holds no Markov chain. Give the output of 'sample'.");
        }
        Integer linesBefore = comments.get("Adaptation terminated");
        if (linesBefore != null) {
            return Math.max(0, linesBefore - 1);
        }
        boolean saved =
                Set.of("1", "true").contains(setting(comments, "save_warmup").orElse("0"));
        if (saved && setting(comments, "algorithm").orElse("").equals("hmc")) {
            throw new InputException(file + " ends during the warm-up. Let the sampler finish.");
        }
        return 0;
    }

    private static Optional<String> setting(Map<String, Integer> comments, String name) {
        Pattern form = Pattern.compile(name + " *= *(\\w+).*");
        return comments.keySet().stream()
                .map(form::matcher)
                .filter(Matcher::matches)
                .map(line -> line.group(1))
                .findFirst();
    }

    /** The sampler's columns, summed up under the names that our own samplers use. */
    static Map<String, Double> statistics(Map<String, double[]> columns) {
        Map<String, Double> statistics = new LinkedHashMap<>();
        columns.forEach((name, values) -> {
            switch (name) {
                case "accept_stat__" -> statistics.put("acceptance", Moments.mean(values));
                case "divergent__" ->
                    statistics.put("divergences", Arrays.stream(values).sum());
                case "stepsize__" -> statistics.put("step_size", Moments.mean(values));
                case "n_leapfrog__" -> statistics.put("leapfrogs", Moments.mean(values));
                default -> {}
            }
        });
        return statistics;
    }
}
