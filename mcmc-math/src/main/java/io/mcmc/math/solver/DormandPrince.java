package io.mcmc.math.solver;

/** One thread's integrator: the Runge-Kutta pair of orders 5 and 4 of Dormand and Prince (1980), with adaptive steps. */
final class DormandPrince {
    private static final double[] NODES = {0, 1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1, 1};

    /** The last stage is the step itself, so its rates are the first of the next step. */
    private static final double[][] STAGES = {
        {},
        {1.0 / 5},
        {3.0 / 40, 9.0 / 40},
        {44.0 / 45, -56.0 / 15, 32.0 / 9},
        {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
        {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
        {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84}
    };

    /** The fifth-order weights less the fourth-order ones. */
    private static final double[] ERRORS = {
        71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40
    };

    /** The next step is this share of the longest that the error allows, and within a factor of the last. */
    private static final double SAFETY = 0.9;

    private static final double MOST_CHANGE = 5;

    /** The first step's share of the way to the first time. Starting short keeps it from stepping over what happens. */
    private static final double FIRST_SHARE = 0.01;

    private final Field field;
    private final Tolerance tolerance;
    private final double[][] rates;
    private double[] state;
    private double[] trial;
    private int size;
    private double time;
    private double step;
    private long stepsLeft;

    /** The right side of the equations. */
    interface Field {
        void rates(double time, double[] state, double[] rates);
    }

    DormandPrince(Field field, int capacity, Tolerance tolerance) {
        this.field = field;
        this.tolerance = tolerance;
        rates = new double[NODES.length][capacity];
        state = new double[capacity];
        trial = new double[capacity];
    }

    /** The present state, in an array that is good until the next advance. Write the first one here. */
    double[] state() {
        return state;
    }

    /** The rates at the present state. */
    double[] rates() {
        return rates[0];
    }

    /** Starts from the first so many elements of the state. */
    void start(double start, int elements) {
        time = start;
        size = elements;
        step = 0;
        stepsLeft = tolerance.steps();
        field.rates(time, state, rates[0]);
    }

    /** Moves to a time that is not in the past, and tells whether it got there. No step passes that time. */
    boolean advanceTo(double end) {
        if (!Double.isFinite(end - time)) {
            return false;
        }
        step = step > 0 ? step : Math.max(FIRST_SHARE * (end - time), end > time ? Math.ulp(time) : 0);
        stepsLeft++;
        while (time < end) {
            boolean arrives = step >= end - time;
            double length = arrives ? end - time : step;
            if (stepsLeft-- == 0 || time + length == time) {
                return false;
            }
            double error = attempt(length);
            double change = error > 0 ? SAFETY * Math.pow(error, -0.2) : error == 0 ? MOST_CHANGE : 0;
            double next = length * Math.max(1 / MOST_CHANGE, Math.min(MOST_CHANGE, change));
            if (error <= 1) {
                accept(arrives ? end : time + length);
            }
            // A step that was cut short to arrive says nothing against the longer one.
            step = arrives && error <= 1 ? Math.max(step, next) : next;
        }
        return time == end;
    }

    /** Writes the trial state, and returns its largest error as a share of what is allowed; NaN if it is not finite. */
    private double attempt(double length) {
        for (int stage = 1; stage < NODES.length; stage++) {
            for (int i = 0; i < size; i++) {
                trial[i] = state[i] + length * combination(STAGES[stage], i);
            }
            field.rates(time + NODES[stage] * length, trial, rates[stage]);
        }
        double worst = 0;
        for (int i = 0; i < size; i++) {
            double allowed = tolerance.allowed(Math.max(Math.abs(state[i]), Math.abs(trial[i])));
            worst = Math.max(worst, Math.abs(length * combination(ERRORS, i)) / allowed + 0 * trial[i]);
        }
        return worst;
    }

    private double combination(double[] weights, int element) {
        double sum = 0;
        for (int stage = 0; stage < weights.length; stage++) {
            sum += weights[stage] * rates[stage][element];
        }
        return sum;
    }

    private void accept(double reached) {
        time = reached;
        double[] spare = state;
        state = trial;
        trial = spare;
        spare = rates[0];
        rates[0] = rates[NODES.length - 1];
        rates[NODES.length - 1] = spare;
    }
}
