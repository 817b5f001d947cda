package io.mcmc.core.formula;

import io.mcmc.api.Column;
import io.mcmc.api.Design;
import io.mcmc.api.DesignRules;
import io.mcmc.api.Factor;
import io.mcmc.api.Table;
import io.mcmc.core.table.Tables;
import io.mcmc.core.table.Whole;
import io.mcmc.math.expression.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The user's table as a model sees it while it is built. It notes what is read, so that a run can store just that. */
public final class ModelData {
    private final Table source;
    private final References references;
    private final Consumer<String> notes;
    private final Set<String> read = Collections.synchronizedSet(new HashSet<>());
    private final List<FormulaDesign> designs = new ArrayList<>();

    /**
     * Starts with nothing read.
     *
     * @param references the baseline level that the user chose, by column
     * @param notes receives what the user should be told, such as how many rows were dropped
     */
    public ModelData(Table table, Map<String, String> references, Consumer<String> notes) {
        this.source = table;
        this.references = new References(references, Whole.of(table).isPresent());
        this.notes = notes;
        Tables.remarks(table).forEach(notes);
    }

    /** The whole table, with the user's baselines. */
    public Table table() {
        return new Table() {
            @Override
            public List<String> names() {
                return source.names();
            }

            @Override
            public int rows() {
                return source.rows();
            }

            @Override
            public Column column(String name) {
                ColumnView column = new ColumnView(read(name), Rows.all(source), references);
                return column.isNumeric() ? column : column.withFactor(same -> withAllLevels(column));
            }

            @Override
            public String locate(int row) {
                return source.locate(row);
            }
        };
    }

    /** A group's factor has the whole table's levels. */
    private Factor withAllLevels(Column column) {
        Factor own = column.factor();
        return Whole.of(source)
                .flatMap(whole -> whole.levels(
                        column.name(), all -> all.column(column.name()).factor().levels()))
                .map(all -> Factors.among(Factors.union(references.order(column.name(), all), own.levels()), own))
                .orElse(own);
    }

    public Design design(String formula) {
        return design(formula, DesignRules.USUAL);
    }

    public Design design(String text, DesignRules rules) {
        Formula formula = Formula.parse(Tables.tidy(text), source.names(), rules.specialFunctions(), notes);
        Set<String> names = new HashSet<>(source.names());
        for (String name : FormulaDesign.columnsUsed(formula.mentions(), names)) {
            read(name);
        }
        List<Expression> required = formula.predictors();
        if (rules.missing() != DesignRules.Missing.KEEP_MISSING_RESPONSE) {
            required.addAll(0, formula.response());
        }
        Set<String> needed = FormulaDesign.columnsUsed(required, names);
        MissingValues missing = new MissingValues(source, needed);
        Frame frame = new Frame(source, needed, missing.completeRows(), references);
        FormulaDesign design = new FormulaDesign(formula, frame, true);
        missing.report(rules.missing(), notes);
        for (Map.Entry<String, String> baseline : design.baselines().entrySet()) {
            notes.accept("The baseline of " + baseline.getKey() + " is '" + baseline.getValue() + "'.");
        }
        design.remarks().forEach(notes);
        designs.add(design);
        return design;
    }

    /** Once the model is built, refuses any baseline, offset or group term that it never asked for. */
    public void refuseUnusedReferences() {
        for (FormulaDesign design : designs) {
            design.refuseWhatWasNotAskedFor();
        }
        references.refuseUnused(source.names());
    }

    /** The columns read so far, from which the same model can be built again. */
    public Table columnsRead() {
        return Tables.select(source, read);
    }

    private Column read(String name) {
        Column column = source.column(name);
        read.add(column.name());
        return column;
    }
}
