package io.mcmc.models.latent.ecological;

import io.mcmc.api.InputException;
import io.mcmc.api.Table;
import io.mcmc.models.latent.input.Labels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A connected, weighted graph of tables.
 *
 * @param order the tables, such that runs of them tend to be neighbours
 */
record Neighbours(int[][] tables, double[][] weights, int[] order) {
    /** One link, between tables counted from 0. */
    record Edge(int from, int to, double weight) {}

    /** Weight 1 between consecutive tables. */
    static Neighbours chain(List<String> labels) {
        return of(
                labels,
                IntStream.range(1, labels.size())
                        .mapToObj(t -> new Edge(t - 1, t, 1))
                        .toList());
    }

    /** From a table with the columns {@code from}, {@code to} and {@code weight}. */
    static Neighbours read(Table file, List<String> labels) {
        Map<String, Integer> places = new HashMap<>();
        labels.forEach(label -> places.put(label, places.size()));
        double[] weights = file.column("weight").numbers();
        Set<Long> pairs = new HashSet<>();
        List<Edge> edges = new ArrayList<>();
        for (int row = 0; row < file.rows(); row++) {
            int from = place(file, "from", row, places);
            int to = place(file, "to", row, places);
            if (!(weights[row] > 0)) {
                throw new InputException(
                        file.locate(row) + ": a weight must be above 0. Leave out pairs that are not neighbours.");
            }
            if (from == to) {
                throw new InputException(
                        file.locate(row) + ": '" + labels.get(from) + "' is paired with itself. Leave the row out.");
            }
            if (!pairs.add((long) Math.min(from, to) * labels.size() + Math.max(from, to))) {
                throw new InputException(file.locate(row) + ": '" + labels.get(from) + "' and '" + labels.get(to)
                        + "' are paired a second time. Give each pair once, in either order.");
            }
            edges.add(new Edge(from, to, weights[row]));
        }
        return of(labels, edges);
    }

    private static int place(Table file, String column, int row, Map<String, Integer> places) {
        String label = Labels.required(file, file.column(column), row);
        Integer place = places.get(label);
        if (place == null) {
            throw InputException.unknown(
                    file.locate(row) + ": no table has the label '" + label + "'", label, places.keySet());
        }
        return place;
    }

    private static Neighbours of(List<String> labels, List<Edge> edges) {
        int[] degrees = new int[labels.size()];
        for (Edge edge : edges) {
            degrees[edge.from]++;
            degrees[edge.to]++;
        }
        int[][] tables = Arrays.stream(degrees).mapToObj(int[]::new).toArray(int[][]::new);
        double[][] weights = Arrays.stream(degrees).mapToObj(double[]::new).toArray(double[][]::new);
        for (Edge edge : edges) {
            tables[edge.from][--degrees[edge.from]] = edge.to;
            weights[edge.from][degrees[edge.from]] = edge.weight;
            tables[edge.to][--degrees[edge.to]] = edge.from;
            weights[edge.to][degrees[edge.to]] = edge.weight;
        }
        int[] fromFirst = breadthFirst(tables, 0, labels);
        return new Neighbours(tables, weights, breadthFirst(tables, fromFirst[fromFirst.length - 1], labels));
    }

    private static int[] breadthFirst(int[][] tables, int root, List<String> labels) {
        int[] order = new int[tables.length];
        BitSet reached = new BitSet();
        reached.set(root);
        order[0] = root;
        int count = 1;
        for (int next = 0; next < count; next++) {
            for (int table : tables[order[next]]) {
                if (!reached.get(table)) {
                    reached.set(table);
                    order[count++] = table;
                }
            }
        }
        if (count < order.length) {
            throw new InputException("--weights leaves the tables disconnected: no path leads from '" + labels.get(root)
                    + "' to '" + labels.get(reached.nextClearBit(0)) + "'. Add a pair that joins them.");
        }
        return order;
    }

    /** Whether the graph is one line of tables, which {@link #order} then follows. */
    boolean isSeries() {
        return Arrays.stream(tables).allMatch(each -> each.length <= 2) && tables[order[0]].length == 1;
    }

    /** The weight between two neighbours. */
    double weight(int from, int to) {
        int i = 0;
        while (tables[from][i] != to) {
            i++;
        }
        return weights[from][i];
    }

    /** The weighted sum of squared differences between neighbours. */
    double roughness(double[] values) {
        double sum = 0;
        for (int t = 0; t < tables.length; t++) {
            sum += values[t] * pull(values, t);
        }
        return sum;
    }

    /** Half the derivative of the roughness by one value. */
    double pull(double[] values, int table) {
        double sum = 0;
        for (int i = 0; i < tables[table].length; i++) {
            sum += weights[table][i] * (values[table] - values[tables[table][i]]);
        }
        return sum;
    }
}
