package io.mcmc.core;

import io.mcmc.core.store.GroupFolder;
import io.mcmc.core.store.GroupOutcome;
import io.mcmc.core.store.RunRecord;
import io.mcmc.core.text.Csv;
import io.mcmc.diagnostics.QuantitySummary;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A stored fit of one model to each of many groups. Outcomes are read from the disk one at a time, as asked for. */
public final class GroupedRun {
    private final Mcmc mcmc;
    private final GroupFolder folder;

    GroupedRun(Mcmc mcmc, GroupFolder folder) {
        this.mcmc = mcmc;
        this.folder = folder;
    }

    public Path folder() {
        return folder.path();
    }

    public RunRecord record() {
        return folder.record();
    }

    public List<String> labels() {
        return folder.labels();
    }

    /** What came of a group, counting from 0 in the order of {@link #labels}. */
    public GroupOutcome outcome(int group) {
        return folder.outcome(group);
    }

    /** Where a group's run lies. One that failed has none. */
    public Path folder(int group) {
        return folder.run(group);
    }

    /** A group's own run, with its draws. */
    public Run run(int group) {
        return mcmc.open(folder(group));
    }

    /** Every quantity of every group, with a row of empty figures for a group that has none. A group's first row has its notes. */
    void writeTable(OutputStream out) throws IOException {
        List<Object> header = new ArrayList<>(List.of("group", "quantity"));
        header.addAll(QuantitySummary.KEYS);
        header.addAll(List.of("status", "run", "notes"));
        Csv.writeRow(header, out);
        for (int group = 0; group < labels().size(); group++) {
            GroupOutcome outcome = outcome(group);
            List<QuantitySummary> quantities = outcome.quantities();
            for (int q = 0; q < Math.max(1, quantities.size()); q++) {
                List<Object> row = new ArrayList<>(List.of(outcome.label()));
                row.add(quantities.isEmpty() ? "" : quantities.get(q).name());
                for (double figure : quantities.isEmpty()
                        ? new double[QuantitySummary.KEYS.size()]
                        : quantities.get(q).figures()) {
                    row.add(quantities.isEmpty() ? Double.NaN : figure);
                }
                row.add(outcome.status().words());
                row.add(folder().relativize(folder(group)).toString());
                row.add(q > 0 ? "" : (outcome.message() + " " + String.join(" ", outcome.notes())).strip());
                Csv.writeRow(row, out);
            }
        }
    }
}
