package io.mcmc.math.autodiff;

import io.mcmc.api.Gradient;
import io.mcmc.math.simd.Kernels;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/**
 * A recorded calculation, ready to replay at any point. Each thread gets storage of its own at its first call, and
 * nothing is allocated after that. As a density it is the first element of the result.
 */
public final class Tape implements Gradient {
    /** About how often a fit replays a tape, to weigh the start-up of vector code against its gain. */
    private static final double TYPICAL_REPLAYS = 1e5;

    private final Var result;
    private final int dimension;
    private final List<Var> order;
    private final Kernels kernels;
    private final ThreadLocal<Replay> replays = ThreadLocal.withInitial(() -> new Replay());

    /** @param dimension how many elements of a point the calculation's {@link Var#input inputs} lie within */
    public Tape(Var result, int dimension) {
        this.result = result;
        this.dimension = dimension;
        order = operandsFirst(result);
        long cost = 0;
        for (Var each : order) {
            cost += each.operation == null ? 0 : each.operation.cost(each.size());
        }
        kernels = Kernels.forWork(TYPICAL_REPLAYS * cost);
    }

    @Override
    public double logDensity(double[] point) {
        return replays.get().evaluate(point)[0];
    }

    @Override
    public double logDensity(double[] point, double[] gradient) {
        Replay replay = replays.get();
        double value = replay.evaluate(point)[0];
        replay.differentiate(gradient);
        return value;
    }

    /**
     * Whether the result is proved concave. As a log density it then has one mode, and keeps it under the maps that
     * remove bounds, whose log Jacobians are concave in the values too.
     */
    public boolean isConcave() {
        return Curvature.ofLast(order) == Curvature.CONCAVE;
    }

    /** Writes all the result's elements into an array, which may be the point itself. */
    public void evaluate(double[] point, double[] into, int start) {
        System.arraycopy(replays.get().evaluate(point), 0, into, start, result.size());
    }

    /** Sorts without recursion, since an author's loop may chain any number of operations. */
    private static List<Var> operandsFirst(Var result) {
        List<Var> order = new ArrayList<>();
        IdentityHashMap<Var, Boolean> listed = new IdentityHashMap<>();
        Deque<Var> pending = new ArrayDeque<>();
        pending.push(result);
        while (!pending.isEmpty()) {
            Var top = pending.element();
            if (listed.putIfAbsent(top, false) == null) {
                for (Var operand : top.operands) {
                    pending.push(operand);
                }
            } else if (listed.replace(pending.pop(), false, true)) {
                order.add(top);
            }
        }
        return order;
    }

    /** One thread's cells, and the operations that fill those which vary. */
    private final class Replay {
        private final Cell input = new Cell(dimension, true, new Cell[0], 0, kernels);
        private final Cell output;
        private final Cell[] cells;
        private final Operation[] operations;

        Replay() {
            IdentityHashMap<Var, Cell> all = new IdentityHashMap<>();
            all.put(Var.POINT, input);
            List<Cell> varying = new ArrayList<>();
            List<Operation> steps = new ArrayList<>();
            for (Var each : order) {
                if (each.constant != null) {
                    all.put(each, new Cell(each.constant));
                } else if (each.operation != null) {
                    Cell[] operands = new Cell[each.operands.length];
                    Arrays.setAll(operands, i -> all.get(each.operands[i]));
                    Cell cell =
                            new Cell(each.size(), true, operands, each.operation.scratchSize(each.operands), kernels);
                    all.put(each, cell);
                    varying.add(cell);
                    steps.add(each.operation);
                }
            }
            output = Objects.requireNonNull(all.get(result));
            cells = varying.toArray(new Cell[0]);
            operations = steps.toArray(new Operation[0]);
        }

        double[] evaluate(double[] point) {
            System.arraycopy(point, 0, input.value, 0, dimension);
            for (int i = 0; i < cells.length; i++) {
                operations[i].evaluate(cells[i]);
            }
            return output.value;
        }

        void differentiate(double[] gradient) {
            clear(input.adjoint);
            for (Cell cell : cells) {
                clear(cell.adjoint);
            }
            if (output.varies) {
                output.adjoint[0] = 1;
            }
            for (int i = cells.length - 1; i >= 0; i--) {
                operations[i].propagate(cells[i]);
            }
            System.arraycopy(input.adjoint, 0, gradient, 0, dimension);
        }

        private static void clear(double[] adjoint) {
            if (adjoint.length == 1) {
                adjoint[0] = 0;
            } else {
                Arrays.fill(adjoint, 0);
            }
        }
    }
}
