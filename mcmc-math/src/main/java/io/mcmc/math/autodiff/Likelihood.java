package io.mcmc.math.autodiff;

import io.mcmc.api.Observations;
import java.nio.DoubleBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A model's observations, with their log likelihoods and fresh values at a draw. Nothing is compiled until it is asked for. */
final class Likelihood {
    /** More statements than this came from a Java loop over rows, and are compiled as one. */
    private static final int MOST_APART = 8;

    private final List<Statement> statements;
    private final int tableRows;
    private final int dimension;
    private final Lazy<Observations> responses = new Lazy<>(() -> observations(false));
    private final Lazy<Observations> variates = new Lazy<>(() -> observations(true));
    private final Lazy<List<Calculation>> logLikelihoods = new Lazy<>(this::compileLikelihoods);
    private final Lazy<Calculation> arguments = new Lazy<>(this::compileArguments);

    /** @param tableRows how many rows the model's table has; 0 if that is not known */
    Likelihood(List<Statement> statements, int tableRows, int dimension) {
        this.statements = List.copyOf(statements);
        this.tableRows = tableRows;
        this.dimension = dimension;
    }

    Observations responses() {
        return responses.get();
    }

    Observations variates() {
        return variates.get();
    }

    private Observations observations(boolean firstOfEach) {
        DoubleStream.Builder values = DoubleStream.builder();
        IntStream.Builder rows = IntStream.builder();
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (Statement each : statements) {
            double[] all = each.values().values();
            int width = each.width();
            int before = counts.merge(each.name(), each.variates(), Integer::sum) - each.variates();
            boolean spansRows = each.variates() == 1 && width == tableRows;
            for (int index : each.kept()) {
                for (int k = 0; k < (firstOfEach ? 1 : width); k++) {
                    int row = spansRows ? k : before + index;
                    values.add(all[index * width + k]);
                    rows.add(tableRows > 0 ? row % tableRows : row);
                }
            }
        }
        return new Observations(
                String.join(", ", counts.keySet()),
                values.build().toArray(),
                new double[0],
                rows.build().toArray(),
                statements.stream().allMatch(each -> each.distribution().isDiscrete()));
    }

    private List<Calculation> compileLikelihoods() {
        List<Var> parts = statements.stream().map(Statement::logDensities).toList();
        return (parts.size() > MOST_APART ? List.of(Var.join(parts)) : parts)
                .stream().map(part -> new Calculation(part, dimension)).toList();
    }

    void logLikelihoods(double[] draw, int from, int to, double[] out) {
        int start = 0;
        for (Calculation part : logLikelihoods.get()) {
            int first = Math.max(from, start);
            int end = Math.min(to, start + part.size());
            if (first < end) {
                part.evaluate(draw, first - start, end - start, out, first - from);
            }
            start += part.size();
        }
    }

    private Calculation compileArguments() {
        return new Calculation(
                Var.join(statements.stream()
                        .flatMap(each -> each.arguments().stream())
                        .toList()),
                dimension);
    }

    void replicate(double[] draw, RandomGenerator random, double[] values) {
        double[] all = new double[arguments.get().size()];
        arguments.get().evaluate(draw, all, 0);
        DoubleBuffer unread = DoubleBuffer.wrap(all);
        DoubleBuffer unwritten = DoubleBuffer.wrap(values);
        for (Statement each : statements) {
            double[][] columns = new double[each.distribution().arguments().size()][];
            for (int j = 0; j < columns.length; j++) {
                columns[j] = new double[each.widthOf(j) * (each.shares(j) ? 1 : each.variates())];
                unread.get(columns[j]);
            }
            double[] variate = new double[each.width()];
            each.visit(columns, 0, 0, each.variates(), (index, own) -> {
                if (!each.gaps().get(index)) {
                    each.distribution().draw(own, random, variate);
                    unwritten.put(variate);
                }
            });
        }
    }
}
