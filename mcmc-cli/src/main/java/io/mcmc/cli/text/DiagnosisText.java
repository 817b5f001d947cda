package io.mcmc.cli.text;

import io.mcmc.api.ResultTable;
import io.mcmc.core.Diagnosis;
import io.mcmc.core.draws.Selection;
import io.mcmc.core.text.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A diagnosis as text, or for {@link Json#write}. */
public final class DiagnosisText {
    private static final int MOST_ROWS = 40;
    private static final String QUANTITY = "quantity";

    private DiagnosisText() {}

    /** The tables, of which long ones are cut short. One with no figure at all is left out. */
    public static String tables(List<ResultTable> tables) {
        StringBuilder text = new StringBuilder();
        for (ResultTable table : tables) {
            int hidden = table.rows().size() - MOST_ROWS;
            if (table.rows().stream()
                    .flatMap(row -> row.stream().skip(labels(table)))
                    .anyMatch(cell -> !cell.equals(Double.NaN))) {
                List<List<Object>> rows = hidden > 0 ? table.rows().subList(0, MOST_ROWS) : table.rows();
                text.append(ResultText.tables(
                        List.of(new ResultTable(table.name(), table.title(), table.columns(), rows))));
                text.append(
                        hidden > 0
                                ? "... and " + hidden
                                        + " more rows: narrow them with --select, or see all with --json.\n"
                                : "");
            }
        }
        return text.toString().stripLeading();
    }

    /**
     * Figures of single quantities go under {@code parameters}, as lists if they are by chain or indexed. Other tables go
     * under {@code tables}, except that one with a column of its own name gives top-level keys.
     */
    public static Map<String, Object> json(Diagnosis diagnosis) {
        Map<String, Map<String, Object>> parameters = new LinkedHashMap<>();
        Map<String, Object> json = Json.object(
                "parameters",
                parameters,
                "converged",
                diagnosis.verdict().converged(),
                "verdict",
                diagnosis.verdict().headline());
        List<ResultTable> others = new ArrayList<>();
        for (ResultTable table : diagnosis.tables()) {
            if (labels(table) > 0) {
                addFigures(table, parameters);
            } else if (table.columns().equals(List.of(table.name()))) {
                json.putIfAbsent(
                        table.name(),
                        table.rows().stream().map(row -> row.get(0)).toList());
            } else if (table.columns().contains(table.name()) && table.rows().size() == 1) {
                table.columns()
                        .forEach(column -> json.putIfAbsent(
                                column, table.rows().get(0).get(table.columns().indexOf(column))));
            } else {
                others.add(table);
            }
        }
        json.putAll(Json.object(
                "tables",
                ResultText.json(others),
                "findings",
                ResultText.findingsJson(diagnosis.verdict().findings())));
        return json;
    }

    /** How many columns say which quantity and chain a row is about. */
    private static int labels(ResultTable table) {
        return table.columns().indexOf(QUANTITY) != 0 ? 0 : table.columns().indexOf("chain") == 1 ? 2 : 1;
    }

    private static void addFigures(ResultTable table, Map<String, Map<String, Object>> parameters) {
        boolean byChain = labels(table) == 2;
        Map<String, Map<String, List<Object>>> gathered = new LinkedHashMap<>();
        for (List<Object> row : table.rows()) {
            Map<String, List<Object>> own =
                    gathered.computeIfAbsent(row.get(0).toString(), name -> new LinkedHashMap<>());
            for (int column = labels(table); column < row.size(); column++) {
                own.computeIfAbsent(Selection.bareName(table.columns().get(column)), key -> new ArrayList<>())
                        .add(row.get(column));
            }
        }
        gathered.forEach((name, own) -> {
            Map<String, Object> figures = parameters.computeIfAbsent(name, absent -> new LinkedHashMap<>());
            own.forEach((key, values) -> figures.put(
                    figures.containsKey(key) ? table.name() + "_" + key : key,
                    byChain || values.size() > 1 ? values : values.get(0)));
        });
    }
}
