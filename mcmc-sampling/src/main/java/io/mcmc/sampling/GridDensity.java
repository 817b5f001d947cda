package io.mcmc.sampling;

import io.mcmc.api.InputException;
import io.mcmc.api.Kernel;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ObjDoubleConsumer;
import java.util.random.RandomGenerator;

/**
 * A density on the real line, tabulated so that its logarithm is linear between nodes to within about 0.005. The table
 * gives the integral, and a proposal that a Metropolis step corrects, so draws are exact and all but independent. It
 * covers every mode that shows on a grid of quarter units near the centre, as on the log of a scale. Immutable.
 */
public final class GridDensity {
    private static final double NEGLIGIBLE = 36;
    private static final double TOLERANCE = 0.005;
    private static final double REACH = 700;

    private final DoubleUnaryOperator logDensity;
    private final List<Cell> cells = new ArrayList<>();
    private final double[] cumulative;
    private final double top;
    private final double logIntegral;

    /** An interval, its end values, and how far the true log density lies above their mean at its middle. */
    private record Cell(double from, double to, double atFrom, double atTo, double bulge) {
        double mass(double reference) {
            double fall = Math.abs(atTo - atFrom);
            double height = Math.exp(Math.max(atFrom, atTo) - reference);
            return (to - from) * height * (fall < 1e-9 ? 1 : -Math.expm1(-fall) / fall);
        }
    }

    /**
     * Tabulates a log density, which must be safe to call from several threads.
     *
     * @param name what the variable stands for, for the message if its density is improper
     */
    public GridDensity(DoubleUnaryOperator logDensity, double centre, String name) {
        this.logDensity = logDensity;
        TreeMap<Double, Double> nodes = new TreeMap<>();
        for (double distance = 0; distance < REACH; distance += Math.max(0.25, distance / 16)) {
            nodes.put(centre - distance, at(centre - distance));
            nodes.put(centre + distance, at(centre + distance));
        }
        nodes.values().removeIf(value -> value == Double.NEGATIVE_INFINITY);
        for (Double node : List.copyOf(nodes.keySet())) {
            zoomOnPeak(nodes, node);
        }
        top = nodes.isEmpty() ? Double.NaN : Collections.max(nodes.values());
        if (nodes.size() < 3
                || Math.max(nodes.firstEntry().getValue(), nodes.lastEntry().getValue()) > top - 15) {
            throw new InputException("The posterior of " + name + " is improper, or its tail passes the largest or"
                    + " smallest number there is. Give it a firmer prior.");
        }
        Map.Entry<Double, Double> previous = nodes.pollFirstEntry();
        for (Map.Entry<Double, Double> node : nodes.entrySet()) {
            divide(previous.getKey(), node.getKey(), previous.getValue(), node.getValue());
            previous = node;
        }
        cumulative = new double[cells.size()];
        double tabulated = 0;
        double corrected = 0;
        for (int i = 0; i < cumulative.length; i++) {
            Cell cell = cells.get(i);
            tabulated += cell.mass(top);
            corrected += cell.mass(top) * (1 + 2 * cell.bulge / 3);
            cumulative[i] = tabulated;
        }
        logIntegral = top + Math.log(corrected);
    }

    private double at(double x) {
        double value = logDensity.applyAsDouble(x);
        return Double.isFinite(value) ? value : Double.NEGATIVE_INFINITY;
    }

    /** If the node is a local maximum, adds nodes until the peak that it stands for is resolved, however narrow. */
    private void zoomOnPeak(NavigableMap<Double, Double> nodes, double node) {
        double peak = node;
        for (int halvings = 0; halvings < 40; halvings++) {
            Map.Entry<Double, Double> left = nodes.lowerEntry(peak);
            Map.Entry<Double, Double> right = nodes.higherEntry(peak);
            double height = at(peak);
            if (left == null
                    || right == null
                    || height < Math.max(left.getValue(), right.getValue())
                    || height < Math.min(left.getValue(), right.getValue()) + 0.5) {
                return;
            }
            for (double middle : new double[] {(left.getKey() + peak) / 2, (peak + right.getKey()) / 2}) {
                double value = at(middle);
                nodes.put(middle, value);
                if (value > height) {
                    height = value;
                    peak = middle;
                }
            }
        }
    }

    private void divide(double from, double to, double atFrom, double atTo) {
        if (Math.max(atFrom, atTo) < top - NEGLIGIBLE) {
            return;
        }
        double middle = (from + to) / 2;
        double value = at(middle);
        double bulge = value - (atFrom + atTo) / 2;
        if (Math.abs(bulge) < TOLERANCE * (1 + Math.max(0, top - Math.max(atFrom, atTo)))) {
            cells.add(new Cell(from, to, atFrom, atTo, bulge));
        } else if (to - from > 1e-11) {
            divide(from, middle, atFrom, value);
            divide(middle, to, value, atTo);
        }
    }

    /** The log of the density's integral, to about 1e-5. */
    public double logIntegral() {
        return logIntegral;
    }

    /** A new chain on this density, whose first step always accepts. */
    public Chain newChain() {
        return new Chain();
    }

    /**
     * A kernel that draws from this density, and completes each draw from the value.
     *
     * @param warmUp the steps of warm-up, unless the user gives them
     */
    public Kernel newKernel(RandomGenerator random, int warmUp, ObjDoubleConsumer<double[]> complete) {
        Chain chain = newChain();
        return new Kernel() {
            @Override
            public void warmUp(OptionalInt iterations) {
                for (int i = 0; i < iterations.orElse(warmUp); i++) {
                    chain.next(random);
                }
            }

            @Override
            public void next(double[] draw) {
                complete.accept(draw, chain.next(random));
            }

            @Override
            public void save(DataOutput out) throws IOException {
                chain.save(out);
            }

            @Override
            public void restore(DataInput in) throws IOException {
                chain.restore(in);
            }
        };
    }

    /** One chain's state. */
    public final class Chain {
        private double value;
        private double logWeight = Double.NEGATIVE_INFINITY;

        private Chain() {}

        public double next(RandomGenerator random) {
            int found = Arrays.binarySearch(cumulative, random.nextDouble() * cumulative[cumulative.length - 1]);
            Cell cell = cells.get(Math.min(cumulative.length - 1, found < 0 ? -found - 1 : found));
            double rise = cell.atTo - cell.atFrom;
            double fall = Math.max(1e-9, Math.abs(rise));
            double fromHigherEnd = -Math.log1p(random.nextDouble() * Math.expm1(-fall)) / fall;
            double share = rise > 0 ? 1 - fromHigherEnd : fromHigherEnd;
            double candidate = cell.from + share * (cell.to - cell.from);
            double candidateWeight = at(candidate) - (cell.atFrom + share * rise);
            if (candidateWeight - logWeight > -random.nextExponential()) {
                value = candidate;
                logWeight = candidateWeight;
            }
            return value;
        }

        public void save(DataOutput out) throws IOException {
            out.writeDouble(value);
            out.writeDouble(logWeight);
        }

        public void restore(DataInput in) throws IOException {
            value = in.readDouble();
            logWeight = in.readDouble();
        }
    }
}
