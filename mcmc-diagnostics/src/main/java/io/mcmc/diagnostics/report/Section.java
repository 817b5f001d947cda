package io.mcmc.diagnostics.report;

import io.mcmc.api.Figure;
import io.mcmc.api.Finding;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.diagnostics.Summary;
import io.mcmc.diagnostics.text.Digits;
import io.mcmc.diagnostics.text.TableDigits;
import io.mcmc.diagnostics.text.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A part of a {@link Page}. Its contents stand in the order in which they are added. */
public final class Section {
    private static final int MOST_ROWS = 200;
    private static final int MOST_SUMMARY_ROWS = 5000;
    /** A longer table is folded away until it is asked for. */
    private static final int MOST_OPEN_ROWS = 60;

    final String heading;
    final List<Map<String, Object>> blocks = new ArrayList<>();
    final List<Slot> slots = new ArrayList<>();

    /** A figure, and the block that its picture goes into. */
    record Slot(Figure figure, Map<String, Object> block) {}

    Section(String heading) {
        this.heading = heading;
    }

    public Section fact(String name, String value) {
        return add("fact", Map.of("name", name, "value", value));
    }

    public Section note(String text) {
        return finding(new Finding(Finding.Severity.NOTE, text));
    }

    public Section finding(Finding finding) {
        return add("finding", describe(finding));
    }

    static Map<String, String> describe(Finding finding) {
        return Map.of("severity", finding.severity().name().toLowerCase(Locale.ROOT), "message", finding.message());
    }

    public Section code(String text) {
        return add("code", Map.of("text", text));
    }

    public Section figure(Figure figure) {
        Map<String, Object> block = new HashMap<>();
        blocks.add(block);
        slots.add(new Slot(figure, block));
        return this;
    }

    public Section result(Result result) {
        result.tables().forEach(table -> table(table, false));
        result.findings().forEach(this::finding);
        return this;
    }

    /** Adds the first 200 rows of a table, which may be folded away under its title. */
    public Section table(ResultTable table, boolean folded) {
        List<List<Object>> rows =
                table.rows().subList(0, Math.min(MOST_ROWS, table.rows().size()));
        IntPredicate isText = column -> rows.stream().allMatch(row -> row.get(column) instanceof String);
        return table(
                table.title(),
                table.columns(),
                isText,
                TableDigits.rows(table, MOST_ROWS),
                table.rows().size(),
                folded);
    }

    /** Adds the first 5,000 quantities, with digits that suit each one's spread. */
    public Section summary(Summary summary) {
        List<List<String>> rows = summary.quantities().stream()
                .limit(MOST_SUMMARY_ROWS)
                .map(Section::row)
                .toList();
        table(
                "Posterior summary",
                List.of("quantity", "mean", "sd", "2.5%", "median", "97.5%", "R-hat", "ESS"),
                column -> column == 0,
                rows,
                summary.quantities().size(),
                false);
        List<String> heavy = summary.quantities().stream()
                .filter(QuantitySummary::isHeavyTailed)
                .map(QuantitySummary::name)
                .toList();
        Words.finding(Finding.Severity.NOTE, "No mean or sd is given where a tail is too heavy for them: ", heavy, ".")
                .forEach(this::finding);
        return this;
    }

    private static List<String> row(QuantitySummary each) {
        QuantitySummary.Quantiles quantiles = each.quantiles();
        boolean heavy = each.isHeavyTailed();
        List<String> cells = new ArrayList<>(List.of(each.name()));
        DoubleStream.of(
                        heavy ? Double.NaN : each.mean(),
                        heavy ? Double.NaN : each.sd(),
                        quantiles.lower(),
                        quantiles.median(),
                        quantiles.upper())
                .forEach(value -> cells.add(Digits.within(value, heavy ? quantiles.spread() : each.sd())));
        cells.add(Digits.fixed(each.mixing().rhat(), 3));
        cells.add(Digits.fixed(Math.floor(each.mixing().ess()), 0));
        return cells;
    }

    private Section table(
            String title,
            List<String> columns,
            IntPredicate isText,
            List<List<String>> rows,
            int count,
            boolean folded) {
        BitSet text = new BitSet();
        IntStream.range(0, columns.size()).filter(isText).forEach(text::set);
        Function<List<String>, Object> cells = row -> IntStream.range(0, row.size())
                .mapToObj(i -> Map.of("text", row.get(i), "left", text.get(i)))
                .toList();
        return add(
                "table",
                Map.of(
                        "caption",
                        title + (rows.size() < count ? " (first " + rows.size() + " of " + count + " rows)" : ""),
                        "open",
                        !folded && rows.size() <= MOST_OPEN_ROWS,
                        "columns",
                        cells.apply(columns),
                        "rows",
                        rows.stream()
                                .map(row -> Map.of("cells", cells.apply(row)))
                                .toList()));
    }

    private Section add(String kind, Map<String, ?> content) {
        blocks.add(Map.of(kind, content));
        return this;
    }
}
