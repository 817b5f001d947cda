package io.mcmc.core;

import io.mcmc.api.Options;
import io.mcmc.core.chain.Plan;
import io.mcmc.core.request.FitOptions;
import io.mcmc.core.store.Goal;
import io.mcmc.core.store.RunRecord;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The commands that make a run again, for a POSIX shell. */
final class Replay {
    private static final Pattern PLAIN = Pattern.compile("[\\w./,:+-]+");

    private Replay() {}

    static String commands(Run run) {
        RunRecord record = run.record();
        boolean tool = record.kind() == RunRecord.Kind.TOOL;
        StringBuilder text = new StringBuilder(tool ? "mcmc " : "mcmc fit ").append(quoted(record.model()));
        record.options()
                .forEach((name, values) -> values.forEach(value -> text.append(" \\\n  ")
                        .append(quoted("--" + name))
                        // Only with the sign does a flag take a value.
                        .append(value.equals("true") || value.equals("false") ? "=" : " ")
                        .append(quoted(value))));
        Goal goal = run.state().goal();
        if (!tool && !goal.equals(firstGoal(record))) {
            text.append(" \\\n  --out again\nmcmc resume again ")
                    .append(goal.fixed() ? "--draws " : "--min-ess " + goal.ess() + " --max-draws ")
                    .append(goal.maxDraws());
        }
        return text.toString();
    }

    private static Goal firstGoal(RunRecord record) {
        Map<String, List<String>> given = new LinkedHashMap<>(record.options());
        given.keySet().removeIf(name -> !FitOptions.isAmong(FitOptions.OPTIONS, name));
        Plan plan = Plan.of(Options.of(FitOptions.OPTIONS, given));
        return plan.limited(plan.goal(), record.quantities().size());
    }

    private static String quoted(String word) {
        return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
