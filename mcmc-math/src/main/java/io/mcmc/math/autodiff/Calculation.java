package io.mcmc.math.autodiff;

import io.mcmc.api.Gradient;
import io.mcmc.math.compile.Compiler;
import io.mcmc.math.compile.Program;
import io.mcmc.math.graph.Graph;

/**
 * A {@link Var}, compiled to run at any point. As a density it is the sum of the elements. Each kind of result is compiled
 * when it is first asked for; after a thread's first call, it allocates nothing.
 */
public final class Calculation implements Gradient {
    private static final double[] NO_OUTPUT = {};

    private final Var result;
    private final int dimension;
    private final Lazy<Compiler> density = new Lazy<>(() -> new Compiler(densityGraph()));
    private final Lazy<Program> value = new Lazy<>(() -> density.get().value());
    private final Lazy<Program> gradient = new Lazy<>(() -> density.get().gradient());
    private final Lazy<Program> elements = new Lazy<>(() -> new Compiler(elementsGraph()).value());

    /** The point, followed by the range of elements that is wanted; and room for the elements. */
    private final ThreadLocal<double[][]> buffers;

    /** @param dimension how many elements of a point the calculation's {@link Var#input inputs} lie within */
    public Calculation(Var result, int dimension) {
        this.result = result;
        this.dimension = dimension;
        buffers = ThreadLocal.withInitial(() -> new double[][] {new double[dimension + 2], NO_OUTPUT});
    }

    /** The elements of a value at a point, with nothing compiled. The caller must not change them. */
    static double[] once(Var value, double[] point) {
        if (value.isConstant()) {
            return value.values();
        }
        Graph graph = new Graph(point.length);
        new Lowering(graph).output(value, graph.integer(0), graph.integer(value.size()));
        double[] values = new double[value.size()];
        Compiler.interpreted(graph).run(point, values);
        return values;
    }

    int size() {
        return result.size();
    }

    /** The sum of the elements as a graph's log density. */
    Graph densityGraph() {
        Graph graph = new Graph(dimension);
        new Lowering(graph).addToTarget(result);
        return graph;
    }

    private Graph elementsGraph() {
        Graph graph = new Graph(dimension + 2);
        new Lowering(graph).output(result, end(graph, dimension), end(graph, dimension + 1));
        return graph;
    }

    /** An end of the wanted range, whose check tells the compiler that it lies within the result. */
    private io.mcmc.math.graph.Node end(Graph graph, int place) {
        return graph.checkedIndex(
                graph.read(graph.input(), graph.integer(place)), graph.integer(result.size() + 1), "the result");
    }

    @Override
    public double logDensity(double[] point) {
        return value.get().run(point, NO_OUTPUT);
    }

    @Override
    public double logDensity(double[] point, double[] slopes) {
        return gradient.get().run(point, slopes);
    }

    /**
     * Whether the sum is proved concave. As a log density it then has one mode, and keeps it under the maps that remove
     * bounds, whose log Jacobians are concave in the values too.
     */
    public boolean isConcave() {
        return density.get().isConcave();
    }

    /** Writes all the result's elements into an array, which may be the point itself. */
    public void evaluate(double[] point, double[] into, int start) {
        evaluate(point, 0, result.size(), into, start);
    }

    /** As {@link #evaluate(double[], double[], int)}, for the elements {@code from} to {@code to - 1} alone. */
    public void evaluate(double[] point, int from, int to, double[] into, int start) {
        if (from == to) {
            return;
        }
        if (result.isConstant()) {
            System.arraycopy(result.values(), from, into, start, to - from);
            return;
        }
        double[][] own = buffers.get();
        System.arraycopy(point, 0, own[0], 0, dimension);
        own[0][dimension] = from;
        own[0][dimension + 1] = to;
        own[1] = own[1].length < to - from ? new double[to - from] : own[1];
        elements.get().run(own[0], own[1]);
        System.arraycopy(own[1], 0, into, start, to - from);
    }
}
