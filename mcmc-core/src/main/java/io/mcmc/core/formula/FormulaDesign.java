package io.mcmc.core.formula;

import io.mcmc.api.Column;
import io.mcmc.api.Design;
import io.mcmc.api.GroupTerm;
import io.mcmc.api.SpecialTerm;
import io.mcmc.api.Table;
import io.mcmc.core.table.Tables;
import io.mcmc.math.expression.Evaluation;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Call;
import io.mcmc.math.expression.Expression.Name;
import io.mcmc.math.expression.Expression.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A formula applied to the rows that were fitted, or to new ones. It notes what the model has asked for. */
final class FormulaDesign implements Design {
    private final Formula formula;
    private final Frame frame;
    private final List<Column> response = new ArrayList<>();
    private final List<String> columnNames;
    private final List<double[]> columns;
    private final Optional<double[]> offset;
    private final List<GroupTerm> groupTerms;
    private final List<SpecialTerm> specialTerms = new ArrayList<>();
    private final Map<String, String> baselines;
    private final List<String> remarks;
    private volatile boolean askedOffset;
    private volatile boolean askedGroups;

    FormulaDesign(Formula formula, Frame frame, boolean hasResponse) {
        this.formula = formula;
        this.frame = frame;
        for (Expression variable : hasResponse ? formula.response() : List.<Expression>of()) {
            response.add(frame.response(variable));
        }
        ModelMatrix matrix = new ModelMatrix(formula.fixed(), frame);
        columnNames = matrix.names();
        columns = matrix.columns();
        baselines = new LinkedHashMap<>(matrix.baselines());
        remarks = matrix.remarks();
        offset = formula.offsets().isEmpty() ? Optional.empty() : Optional.of(sumOfOffsets());
        groupTerms = formula.grouped().isEmpty() ? List.of() : GroupTerms.of(formula.grouped(), frame, baselines);
        for (Call call : formula.special()) {
            specialTerms.add(specialTerm(call));
        }
    }

    /** The table's columns that the expressions use. Any other name must be a constant. */
    static Set<String> columnsUsed(List<? extends Expression> expressions, Set<String> columns) {
        Set<String> used = new LinkedHashSet<>();
        for (Expression expression : expressions) {
            for (Name name : expression.names()) {
                if (columns.contains(name.name())
                        || expression instanceof Name
                        || !(Evaluation.isConstant(name.name())
                                || Evaluation.truth(name.name()).isPresent())) {
                    used.add(name.name());
                }
            }
        }
        return used;
    }

    Map<String, String> baselines() {
        return baselines;
    }

    List<String> remarks() {
        return remarks;
    }

    void refuseWhatWasNotAskedFor() {
        if (offset.isPresent() && !askedOffset) {
            throw formula.offsets().get(0).place().error("This model takes no offset. Take the term out.");
        }
        if (!groupTerms.isEmpty() && !askedGroups) {
            throw formula.grouped().get(0).place().error("This model takes no group terms. Take the term out.");
        }
    }

    @Override
    public int rows() {
        return frame.rows().size();
    }

    @Override
    public List<Column> response() {
        return List.copyOf(response);
    }

    @Override
    public List<String> columnNames() {
        return columnNames;
    }

    @Override
    public double[] column(int index) {
        return columns.get(index);
    }

    @Override
    public boolean hasIntercept() {
        return formula.fixed().intercept();
    }

    @Override
    public Optional<double[]> offset() {
        askedOffset = true;
        return offset;
    }

    @Override
    public List<GroupTerm> groupTerms() {
        askedGroups = true;
        return groupTerms;
    }

    @Override
    public List<SpecialTerm> specialTerms() {
        return List.copyOf(specialTerms);
    }

    @Override
    public int tableRow(int row) {
        return frame.rows().tableRow(row);
    }

    @Override
    public String locate(int row) {
        return frame.rows().locate(row);
    }

    @Override
    public Design applyTo(Table given) {
        Table newRows = Tables.withMissingCodesOf(frame.fitted().table(), given);
        Rows rows = new MissingValues(newRows, columnsUsed(formula.predictors(), frame.names())).completeRows();
        boolean hasResponse =
                new HashSet<>(newRows.names()).containsAll(columnsUsed(formula.response(), frame.names()));
        return new FormulaDesign(formula, new Frame(newRows, rows, frame.fitted()), hasResponse);
    }

    private double[] sumOfOffsets() {
        double[] sum = new double[rows()];
        for (Expression term : formula.offsets()) {
            double[] values = frame.numbers(term);
            for (int row = 0; row < sum.length; row++) {
                sum[row] += values[row];
            }
        }
        return frame.finite(sum, "the offset");
    }

    private SpecialTerm specialTerm(Call call) {
        List<Column> arguments = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        for (Expression argument : call.children()) {
            if (argument instanceof Text text) {
                labels.add(text.value());
            } else {
                arguments.add(frame.column(argument));
            }
        }
        return new SpecialTerm(call.function(), call.deparse(), arguments, labels);
    }
}
