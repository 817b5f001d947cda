package io.mcmc.diagnostics.check;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Draws;
import io.mcmc.api.Quantity;
import io.mcmc.api.ResultTable;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Figures worked out for each quantity on its own, in parallel, and the table that shows them. A quantity with a draw
 * that is not finite gets NaN throughout.
 *
 * @param figures by quantity, then by chain (or one entry for all chains), then by column
 */
record QuantityRows(List<Quantity> quantities, List<String> columns, boolean byChain, double[][][] figures) {

    /** One row for each quantity, from all its draws. */
    static QuantityRows whole(Diagnostic.Input input, List<String> columns, Function<double[][], double[]> statistic) {
        return compute(input, columns, false, chains -> new double[][] {statistic.apply(chains)});
    }

    /** One row for each quantity, from chains cut to equal length. */
    static QuantityRows even(Diagnostic.Input input, List<String> columns, Function<double[][], double[]> statistic) {
        int length = Chains.shortest(input.draws());
        return whole(input, columns, chains -> statistic.apply(Chains.last(chains, length)));
    }

    /** One row for each quantity and chain, from chains cut to equal length. */
    static QuantityRows perChain(Diagnostic.Input input, List<String> columns, UnaryOperator<double[]> statistic) {
        int length = Chains.shortest(input.draws());
        return compute(
                input,
                columns,
                true,
                chains -> Arrays.stream(Chains.last(chains, length))
                        .map(statistic)
                        .toArray(double[][]::new));
    }

    /**
     * Works out a statistic that squares the draws on a copy near 1, where no square overflows or underflows.
     *
     * @param inUnits the positions of the figures that are in the draws' units
     */
    static double[] atUnitScale(double[][] chains, Function<double[][], double[]> statistic, int... inUnits) {
        double[][] scaled = Arrays.stream(chains).map(double[]::clone).toArray(double[][]::new);
        int exponent = Moments.scaleToOne(scaled);
        double[] figures = statistic.apply(scaled);
        for (int position : inUnits) {
            figures[position] = Math.scalb(figures[position], exponent);
        }
        return figures;
    }

    static double[] undefined(int count) {
        double[] row = new double[count];
        Arrays.fill(row, Double.NaN);
        return row;
    }

    private static QuantityRows compute(
            Diagnostic.Input input, List<String> columns, boolean byChain, UnaryOperator<double[][]> statistic) {
        Draws draws = input.draws();
        double[][] unknown = new double[byChain ? draws.chains() : 1][];
        Arrays.fill(unknown, undefined(columns.size()));
        double[][][] figures = new double[draws.quantities().size()][][];
        input.workers().forEach(figures.length, q -> {
            double[][] chains = draws.values(q);
            boolean usable = Chains.shortest(draws) > 0 && Chains.countNonFinite(chains) == 0;
            figures[q] = usable ? statistic.apply(chains) : unknown;
        });
        return new QuantityRows(draws.quantities(), columns, byChain, figures);
    }

    /** One column's defined figures, keyed by where they belong: {@code "sigma in chain 2"}. */
    Map<String, Double> column(int column) {
        Map<String, Double> defined = new LinkedHashMap<>();
        for (int q = 0; q < figures.length; q++) {
            for (int chain = 0; chain < figures[q].length; chain++) {
                if (!Double.isNaN(figures[q][chain][column])) {
                    String place = quantities.get(q).name() + (byChain ? " in chain " + (chain + 1) : "");
                    defined.put(place, figures[q][chain][column]);
                }
            }
        }
        return defined;
    }

    /** The table, in which the named columns hold counts. */
    ResultTable table(String name, String title, String... counts) {
        List<String> header = new ArrayList<>(byChain ? List.of("quantity", "chain") : List.of("quantity"));
        header.addAll(columns);
        List<List<Object>> rows = new ArrayList<>();
        for (int q = 0; q < figures.length; q++) {
            for (int chain = 0; chain < figures[q].length; chain++) {
                List<Object> row = new ArrayList<>(List.of(quantities.get(q).name()));
                if (byChain) {
                    row.add(chain + 1);
                }
                for (int c = 0; c < columns.size(); c++) {
                    double figure = figures[q][chain][c];
                    if (Double.isFinite(figure) && List.of(counts).contains(columns.get(c))) {
                        row.add((long) figure);
                    } else {
                        row.add(figure);
                    }
                }
                rows.add(row);
            }
        }
        return new ResultTable(name, title, header, rows);
    }
}
