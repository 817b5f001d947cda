package io.mcmc.cli.command;

import io.mcmc.api.InputException;
import io.mcmc.api.Options;
import io.mcmc.cli.frame.Console;
import io.mcmc.cli.frame.Invocation;
import io.mcmc.cli.frame.Shared;
import io.mcmc.cli.frame.Status;
import io.mcmc.cli.text.RunText;
import io.mcmc.cli.text.SummaryText;
import io.mcmc.core.GroupedRun;
import io.mcmc.core.request.FitOptions;
import io.mcmc.core.store.GroupOutcome;
import io.mcmc.core.text.Json;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.diagnostics.Summary;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prints the combined table of a fit by groups, and lists the groups that need attention. */
record ShowingGroups(GroupedRun run, Options options, Invocation call) {
    private static final int MOST_ROWS_IN_BRIEF = 60;
    private static final int MOST_GROUPS_NAMED = 8;

    Status afterSampling() {
        return call.console().stopRequested()
                ? Status.INTERRUPTED
                : show(MOST_ROWS_IN_BRIEF, !options.get(Shared.QUIET));
    }

    Status whole() {
        return show(Integer.MAX_VALUE, true);
    }

    private Status show(int mostRows, boolean aloud) {
        Map<String, Object> json = new LinkedHashMap<>();
        List<QuantitySummary> rows = new ArrayList<>();
        List<String> rowLabels = new ArrayList<>();
        List<String> remarks = new ArrayList<>();
        Map<String, List<String>> groupsByNote = new LinkedHashMap<>();
        int converged = 0;
        int hidden = 0;
        for (int group = 0; group < run.labels().size(); group++) {
            GroupOutcome outcome = run.outcome(group);
            for (String note : outcome.notes()) {
                groupsByNote.computeIfAbsent(note, unseen -> new ArrayList<>()).add(outcome.label());
            }
            converged += outcome.status() == GroupOutcome.Status.CONVERGED ? 1 : 0;
            if (outcome.status() != GroupOutcome.Status.CONVERGED
                    || !outcome.message().isEmpty()) {
                remarks.add(
                        ("Group '" + outcome.label() + "' (" + outcome.status().words() + "). " + outcome.message())
                                .strip());
            }
            if (options.get(Shared.JSON)) {
                Map<String, Object> one = Json.object("status", outcome.status().words(), "message", outcome.message());
                one.putAll(Json.object(
                        "notes",
                        outcome.notes(),
                        "run",
                        run.folder(group).toString(),
                        "parameters",
                        SummaryText.json(quantities(group, outcome))));
                json.put(outcome.label(), one);
            } else if (rows.size() < mostRows) {
                rows.addAll(quantities(group, outcome));
                rowLabels.addAll(Collections.nCopies(rows.size() - rowLabels.size(), outcome.label()));
            } else {
                hidden++;
            }
        }
        Console console = call.console();
        boolean allWell = converged == run.labels().size();
        if (options.get(Shared.JSON)) {
            console.json(Json.object(
                    "groups",
                    json,
                    "converged",
                    allWell,
                    "seed",
                    run.record().value(FitOptions.SEED),
                    "notes",
                    run.record().notes()));
        } else if (aloud) {
            console.print(RunText.heading(run) + "\n" + SummaryText.byGroup(rowLabels, rows));
            console.println(
                    hidden == 0
                            ? ""
                            : "... and " + hidden + " more groups: 'mcmc summary " + run.folder() + "' shows all.\n");
            showNotes(groupsByNote, mostRows);
            console.println(converged + " of " + run.labels().size() + " groups converged. "
                    + run.folder().resolve("summary.csv") + " has this table, and the folder of each group's run.");
        }
        run.record().warnings().forEach(console::warn);
        remarks.forEach(console::tell);
        return Status.ofVerdict(allWell);
    }

    /** Each note once, with the groups that it is about. */
    private void showNotes(Map<String, List<String>> groupsByNote, int most) {
        List<String> lines = new ArrayList<>();
        groupsByNote.forEach((note, groups) -> lines.add(named(groups, most) + ": " + note));
        lines.stream().limit(most).forEach(call.console()::println);
        if (lines.size() > most) {
            call.console()
                    .println("... and " + (lines.size() - most) + " more notes: 'mcmc summary " + run.folder()
                            + "' shows all.");
        }
        if (!lines.isEmpty()) {
            call.console().println("");
        }
    }

    private String named(List<String> groups, int mostRows) {
        if (groups.size() == run.labels().size()) {
            return "Every group";
        }
        int listed = Math.min(groups.size(), mostRows == MOST_ROWS_IN_BRIEF ? MOST_GROUPS_NAMED : mostRows);
        return (groups.size() == 1 ? "Group '" : "Groups '") + String.join("', '", groups.subList(0, listed)) + "'"
                + (listed < groups.size() ? " and " + (groups.size() - listed) + " more" : "");
    }

    private List<QuantitySummary> quantities(int group, GroupOutcome outcome) {
        if (outcome.quantities().isEmpty() || !(options.isGiven(Shared.SELECT) || options.isGiven(Shared.DERIVE))) {
            return outcome.quantities();
        }
        try {
            return Summary.of(
                            Invocation.selected(run.run(group), options),
                            call.mcmc().workers())
                    .quantities();
        } catch (InputException refusal) {
            throw new InputException("Group '" + outcome.label() + "': " + refusal.getMessage(), refusal);
        }
    }
}
