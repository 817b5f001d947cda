package io.mcmc.math.solver;

import io.mcmc.math.graph.AbstractPrimitive;
import java.util.Arrays;

/**
 * An ODE's solution as an operation of the graph. The value comes from the state alone, so it is the same with or without
 * a gradient. The adjoint solves again, with a sensitivity for each input that a parameter affects, all held to the
 * tolerance.
 */
final class OdeSolution extends AbstractPrimitive {
    private static final int INITIAL = 0;
    private static final int START = 1;
    private static final int TIMES = 2;
    private static final int PARAMETERS = 3;

    private final CompiledFunction system;
    private final int states;
    private final int parameters;
    private final int times;
    private final ThreadLocal<Solver> solvers;

    /** @param system of the time, the state and the parameters */
    OdeSolution(CompiledFunction system, int states, int times, Tolerance tolerance) {
        super(Math.multiplyExact(states, times), 0);
        this.system = system;
        this.states = states;
        this.times = times;
        parameters = system.arguments() - 1 - states;
        solvers = ThreadLocal.withInitial(() -> new Solver(tolerance));
    }

    @Override
    protected boolean forward(double[][] inputs, double[] output, double[] scratch) {
        DormandPrince integrator = solvers.get().start(inputs, 0, 0, 0);
        for (int k = 0; k < times; k++) {
            if (!integrator.advanceTo(inputs[TIMES][k])) {
                return false;
            }
            for (int i = 0; i < states; i++) {
                output[k + i * times] = integrator.state()[i];
            }
        }
        return true;
    }

    @Override
    protected void reverse(
            double[][] inputs, double[] output, double[] scratch, double[] adjoint, double[][] inputAdjoints) {
        int ofParameters = inputAdjoints[PARAMETERS].length > 0 ? parameters : 0;
        int ofInitial = inputAdjoints[INITIAL].length > 0 ? states : 0;
        int ofStart = inputAdjoints[START].length > 0 ? 1 : 0;
        DormandPrince integrator = solvers.get().start(inputs, ofParameters, ofInitial, ofStart);
        boolean solved = !Double.isNaN(output[0]);
        for (int k = 0; k < times; k++) {
            solved = solved && integrator.advanceTo(inputs[TIMES][k]);
            for (int i = 0; i < states; i++) {
                double weight = solved ? adjoint[k + i * times] : Double.NaN;
                int at = states + i;
                at = add(weight, integrator.state(), at, inputAdjoints[PARAMETERS], ofParameters);
                at = add(weight, integrator.state(), at, inputAdjoints[INITIAL], ofInitial);
                add(weight, integrator.state(), at, inputAdjoints[START], ofStart);
                if (inputAdjoints[TIMES].length > 0) {
                    inputAdjoints[TIMES][k] += weight * integrator.rates()[i];
                }
            }
        }
    }

    /** Adds one element's sensitivities to an input's adjoint, and returns the place of its next. */
    private int add(double weight, double[] state, int at, double[] adjoint, int count) {
        for (int j = 0; j < count; j++) {
            adjoint[j] += weight * state[at + j * states];
        }
        return at + count * states;
    }

    /** The integrator's state is the system's, and then its derivatives in the parameters, initial state and start. */
    private final class Solver implements DormandPrince.Field {
        private final double[] point = system.newPoint();
        private final double[] gradient = system.newPoint();
        private final DormandPrince integrator;
        private int ofParameters;
        private int sensitivities;

        Solver(Tolerance tolerance) {
            integrator = new DormandPrince(this, states * (2 + parameters + states), tolerance);
        }

        /** Starts with so many sensitivities of each kind. */
        DormandPrince start(double[][] inputs, int inParameters, int inInitial, int inStart) {
            ofParameters = inParameters;
            sensitivities = inParameters + inInitial + inStart;
            System.arraycopy(inputs[PARAMETERS], 0, point, 1 + states, parameters);
            double[] state = integrator.state();
            System.arraycopy(inputs[INITIAL], 0, state, 0, states);
            Arrays.fill(state, states, states * (1 + sensitivities), 0);
            for (int i = 0; i < inInitial; i++) {
                state[states * (1 + inParameters + i) + i] = 1;
            }
            if (inStart > 0) {
                // A later start takes back what the first instant did.
                moveTo(inputs[START][0], state);
                system.evaluate(point, gradient);
                for (int i = 0; i < states; i++) {
                    state[states * sensitivities + i] = -gradient[i];
                }
            }
            integrator.start(inputs[START][0], states * (1 + sensitivities));
            return integrator;
        }

        @Override
        public void rates(double time, double[] state, double[] rates) {
            moveTo(time, state);
            if (sensitivities == 0) {
                system.evaluate(point, rates);
                return;
            }
            for (int i = 0; i < states; i++) {
                system.differentiate(point, i, gradient);
                rates[i] = gradient[system.arguments() + i];
                for (int j = 0; j < sensitivities; j++) {
                    int column = states * (1 + j);
                    double rate = j < ofParameters ? gradient[1 + states + j] : 0;
                    for (int k = 0; k < states; k++) {
                        // At a state of 0, a root or power may have an infinite slope that nothing yet feels.
                        rate += state[column + k] == 0 ? 0 : gradient[1 + k] * state[column + k];
                    }
                    rates[column + i] = rate;
                }
            }
        }

        private void moveTo(double time, double[] state) {
            point[0] = time;
            System.arraycopy(state, 0, point, 1, states);
        }
    }
}
