package io.mcmc.math.autodiff;

import io.mcmc.api.Predictive;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Predicts statements that have a variate for each row. A row has a case for each value of each statement. */
final class RowPredictor implements Predictive.Predictor {
    /** @param offset of its first case among a row's */
    private record Response(Statement statement, List<Calculation> arguments, int offset) {}

    private final Rows rows;
    private final int size;
    private final List<Response> responses = new ArrayList<>();
    private final List<String> labels = new ArrayList<>();

    RowPredictor(Rows rows, List<Statement> statements, int dimension) {
        this.rows = rows;
        for (Statement each : statements) {
            List<Calculation> arguments = each.arguments().stream()
                    .map(argument -> new Calculation(argument, dimension))
                    .toList();
            responses.add(new Response(each, arguments, labels.size()));
            List<String> names = List.of(each.name().split(", ", -1));
            for (int k = 0; k < each.width(); k++) {
                labels.add(
                        names.size() == each.width()
                                ? names.get(k)
                                : each.name() + (each.width() == 1 ? "" : "[" + (k + 1) + "]"));
            }
        }
        size = rows.size() * labels.size();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int tableRow(int index) {
        return rows.tableRow(index / labels.size());
    }

    @Override
    public String label(int index) {
        return labels.size() == 1 ? "" : labels.get(index % labels.size());
    }

    @Override
    public void predict(double[] draw, int from, int to, RandomGenerator random, double[] means, double[] outcomes) {
        write(draw, from, to, random, means, outcomes);
    }

    @Override
    public void expect(double[] draw, int from, int to, RandomGenerator random, double[] means) {
        write(draw, from, to, random, means, null);
    }

    private void write(
            double[] draw, int from, int to, RandomGenerator random, double[] means, double @Nullable [] outcomes) {
        int first = from / labels.size();
        int end = (to + labels.size() - 1) / labels.size();
        for (Response response : responses) {
            Statement statement = response.statement();
            double[] variate = new double[statement.width()];
            statement.visit(arguments(response, draw, first, end), first, first, end, (row, arguments) -> {
                int start = row * labels.size() + response.offset() - from;
                statement.distribution().mean(arguments, variate);
                copy(variate, means, start, to - from);
                if (outcomes != null) {
                    statement.distribution().draw(arguments, random, variate);
                    copy(variate, outcomes, start, to - from);
                }
            });
        }
    }

    private static double[][] arguments(Response response, double[] draw, int first, int end) {
        double[][] columns = new double[response.arguments().size()][];
        for (int j = 0; j < columns.length; j++) {
            int width = response.statement().widthOf(j);
            boolean shared = response.statement().shares(j);
            int start = shared ? 0 : first * width;
            columns[j] = new double[shared ? width : (end - first) * width];
            response.arguments().get(j).evaluate(draw, start, start + columns[j].length, columns[j], 0);
        }
        return columns;
    }

    /** A block of cases may begin or end within a row. */
    private static void copy(double[] variate, double[] block, int start, int length) {
        for (int k = Math.max(0, -start); k < Math.min(variate.length, length - start); k++) {
            block[start + k] = variate[k];
        }
    }
}
