package io.mcmc.math.solver;

import java.util.ArrayList;
import java.util.List;

/**
 * One thread's integrator. It applies Kronrod's 15-point rule to pieces of the range, and halves the piece on which the
 * 7-point Gauss rule within it disagrees most. An infinite tail is integrated in the reciprocal of the distance.
 */
final class GaussKronrod {
    /** From the middle of (-1, 1) outwards. Every other node is Gauss's. */
    private static final double[] NODES = {
        0,
        0.20778495500789848,
        0.4058451513773972,
        0.5860872354676911,
        0.7415311855993945,
        0.8648644233597691,
        0.9491079123427585,
        0.9914553711208126
    };

    private static final double[] KRONROD = {
        0.20948214108472782, 0.20443294007529889, 0.19035057806478542, 0.1690047266392679,
        0.14065325971552592, 0.10479001032225019, 0.06309209262997856, 0.022935322010529224
    };

    private static final double[] GAUSS = {
        0.4179591836734694, 0, 0.3818300505051189, 0, 0.27970539148927664, 0, 0.1294849661688697, 0
    };

    private final CompiledFunction function;
    private final Tolerance tolerance;
    private final double[] point;
    private final double[] result;
    private final List<Piece> pieces = new ArrayList<>();

    /** How many of the pieces are in use. */
    private int count;

    /** The point from which a tail's distances are measured. */
    private double anchor;

    private static final class Piece {
        boolean inTail;
        double from;
        double to;
        double integral;
        double absolute;
        double error;
    }

    GaussKronrod(CompiledFunction function, Tolerance tolerance) {
        this.function = function;
        this.tolerance = tolerance;
        point = function.newPoint();
        result = function.newPoint();
    }

    /** The integral from a limit to one that is not below it, or NaN. */
    double integrate(double lower, double upper, double[] parameters) {
        System.arraycopy(parameters, 0, point, 1, function.arguments() - 1);
        count = 0;
        if (!(lower < upper)) {
            return lower == upper ? 0 : Double.NaN;
        }
        anchor = Double.isFinite(lower) ? lower : Double.isFinite(upper) ? upper : 0;
        add(false, Double.isFinite(lower) ? lower : anchor - 1, Double.isFinite(upper) ? upper : anchor + 1);
        if (Double.isInfinite(lower)) {
            add(true, -1, 0);
        }
        if (Double.isInfinite(upper)) {
            add(true, 0, 1);
        }
        return refine();
    }

    private double refine() {
        for (int steps = 0; ; steps++) {
            double integral = 0;
            double absolute = 0;
            double error = 0;
            Piece worst = pieces.get(0);
            for (int i = 0; i < count; i++) {
                Piece piece = pieces.get(i);
                integral += piece.integral;
                absolute += piece.absolute;
                error += piece.error;
                worst = piece.error > worst.error ? piece : worst;
            }
            if (Double.isFinite(absolute) && error <= tolerance.allowed(absolute)) {
                return integral;
            }
            if (!Double.isFinite(absolute) || steps == tolerance.steps()) {
                return Double.NaN;
            }
            double middle = 0.5 * worst.from + 0.5 * worst.to;
            add(worst.inTail, middle, worst.to);
            worst.to = middle;
            measure(worst);
        }
    }

    private void add(boolean inTail, double from, double to) {
        if (count == pieces.size()) {
            pieces.add(new Piece());
        }
        Piece piece = pieces.get(count++);
        piece.inTail = inTail;
        piece.from = from;
        piece.to = to;
        measure(piece);
    }

    private void measure(Piece piece) {
        double gauss = 0;
        piece.integral = 0;
        piece.absolute = 0;
        for (int node = 1 - NODES.length; node < NODES.length; node++) {
            double value = moveTo(piece, node) * integrand(point[0]);
            gauss += GAUSS[Math.abs(node)] * value;
            piece.integral += KRONROD[Math.abs(node)] * value;
            piece.absolute += KRONROD[Math.abs(node)] * Math.abs(value);
        }
        piece.error = Math.abs(piece.integral - gauss);
    }

    /** Adds a multiple of the last integral's derivatives in the parameters, by the same rule on the same pieces. */
    void addSlopes(double factor, double[] slopes) {
        for (int i = 0; i < count; i++) {
            for (int node = 1 - NODES.length; node < NODES.length; node++) {
                double weight = factor * KRONROD[Math.abs(node)] * moveTo(pieces.get(i), node);
                function.differentiate(point, 0, result);
                // Far in a tail, a slope can be an overflow times an integrand that has vanished.
                boolean vanished = result[function.arguments()] == 0;
                for (int j = 1; j < function.arguments(); j++) {
                    slopes[j - 1] += vanished && Double.isNaN(result[j]) ? 0 : weight * result[j];
                }
            }
        }
    }

    /** At the last integral's parameters. */
    double integrand(double x) {
        point[0] = x;
        function.evaluate(point, result);
        return result[0];
    }

    /** Moves the point to a node, and returns the length there of a unit of (-1, 1). */
    private double moveTo(Piece piece, int node) {
        double half = 0.5 * piece.to - 0.5 * piece.from;
        double u = piece.from + half * (1 + Math.copySign(NODES[Math.abs(node)], node));
        point[0] = piece.inTail ? anchor + 1 / u : u;
        return piece.inTail ? half / u / u : half;
    }
}
