package io.mcmc.math.solver;

import io.mcmc.math.autodiff.Var;
import io.mcmc.math.graph.AbstractPrimitive;
import io.mcmc.math.linalg.Matrices;
import java.util.function.BinaryOperator;

/** Solves equations by a damped Newton's method. The derivatives come from the implicit function theorem. */
public final class Root {
    /** For the last step in each unknown. The error that is left is of the order of its square. */
    public static final Tolerance TOLERANCE = new Tolerance(1e-8, 1e-12, 200);

    /** A step is halved until it brings the root nearer, as far as this share of it. */
    private static final double LEAST_DAMPING = 0x1p-60;

    private Root() {}

    /** The solution, to the default {@link #TOLERANCE}. */
    public static Var solve(BinaryOperator<Var> equations, Var guess, Var parameters) {
        return solve(equations, guess, parameters, TOLERANCE);
    }

    /**
     * The unknowns at which the equations are all zero, or NaN if none are found from the guess.
     *
     * @param equations of the unknowns and the parameters, one for each unknown; it is called once, and may use only
     *     constants and its own arguments
     */
    public static Var solve(BinaryOperator<Var> equations, Var guess, Var parameters, Tolerance tolerance) {
        int size = guess.size();
        if (size == 0) {
            throw new IllegalArgumentException("a root needs a guess at each unknown");
        }
        CompiledFunction function = new CompiledFunction(
                "the root's equations",
                size + parameters.size(),
                size,
                all -> equations.apply(all.slice(0, size), CompiledFunction.rest(all, size)));
        return Var.call(new Solution(function, size, tolerance), guess, parameters);
    }

    private static final class Solution extends AbstractPrimitive {
        private final ThreadLocal<Newton> solvers;

        Solution(CompiledFunction function, int size, Tolerance tolerance) {
            super(size, 0);
            solvers = ThreadLocal.withInitial(() -> new Newton(function, size, tolerance));
        }

        @Override
        protected boolean forward(double[][] inputs, double[] output, double[] scratch) {
            return solvers.get().solve(inputs[0], inputs[1], output);
        }

        @Override
        protected void reverse(
                double[][] inputs, double[] output, double[] scratch, double[] adjoint, double[][] inputAdjoints) {
            if (inputAdjoints[1].length > 0) {
                solvers.get().addAdjoints(output, inputs[1], adjoint, inputAdjoints[1]);
            }
        }
    }

    /** One thread's solver. */
    private static final class Newton {
        private final CompiledFunction function;
        private final int size;
        private final Tolerance tolerance;
        private final Lu jacobian;
        private final double[] point;
        private final double[] gradient;
        private final double[] step;
        private final double[] nextStep;

        Newton(CompiledFunction function, int size, Tolerance tolerance) {
            this.function = function;
            this.size = size;
            this.tolerance = tolerance;
            jacobian = new Lu(size);
            point = function.newPoint();
            gradient = function.newPoint();
            step = new double[size];
            nextStep = new double[size];
        }

        boolean solve(double[] guess, double[] parameters, double[] root) {
            moveTo(guess, parameters);
            for (int steps = 0; steps < tolerance.steps() && factorJacobian(false); steps++) {
                System.arraycopy(point, 0, root, 0, size);
                newtonStep(step);
                boolean converged = true;
                for (int i = 0; i < size; i++) {
                    converged &= Math.abs(step[i]) <= tolerance.allowed(root[i]);
                }
                if (converged) {
                    for (int i = 0; i < size; i++) {
                        root[i] -= step[i];
                    }
                    return true;
                }
                if (!descendFrom(root)) {
                    return false;
                }
            }
            return false;
        }

        /** Progress is judged by the step that the same Jacobian would take next, which the equations' units do not affect. */
        private boolean descendFrom(double[] from) {
            double length = Matrices.norm(step);
            for (double damping = 1; damping >= LEAST_DAMPING; damping /= 2) {
                for (int i = 0; i < size; i++) {
                    point[i] = from[i] - damping * step[i];
                }
                newtonStep(nextStep);
                if (Matrices.norm(nextStep) <= (1 - damping / 4) * length) {
                    return true;
                }
            }
            return false;
        }

        void addAdjoints(double[] root, double[] parameters, double[] adjoint, double[] ofParameters) {
            moveTo(root, parameters);
            boolean regular = factorJacobian(true);
            System.arraycopy(adjoint, 0, step, 0, size);
            if (regular) {
                jacobian.solve(step);
                System.arraycopy(step, 0, point, function.arguments(), size);
                function.differentiateWeighted(point, gradient);
            }
            for (int j = size; j < function.arguments(); j++) {
                ofParameters[j - size] -= regular ? gradient[j] : Double.NaN;
            }
        }

        private void moveTo(double[] unknowns, double[] parameters) {
            System.arraycopy(unknowns, 0, point, 0, size);
            System.arraycopy(parameters, 0, point, size, function.arguments() - size);
        }

        private void newtonStep(double[] into) {
            function.evaluate(point, into);
            jacobian.solve(into);
        }

        private boolean factorJacobian(boolean transposed) {
            for (int i = 0; i < size; i++) {
                function.differentiate(point, i, gradient);
                for (int j = 0; j < size; j++) {
                    jacobian.rows()[transposed ? j : i][transposed ? i : j] = gradient[j];
                }
            }
            return jacobian.factor();
        }
    }
}
