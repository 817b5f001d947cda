package io.mcmc.sampling.move;

/** Tunes a step size towards a mean acceptance by dual averaging (Hoffman and Gelman 2014, section 3.2). */
public final class StepSize {
    private final double target;
    private double anchor;
    private double current;
    private double average;
    private double shortfall;
    private int steps;

    public StepSize(double initial, double target) {
        this.target = target;
        average = Math.log(initial);
        restart();
    }

    /** Forgets the history but keeps its result, as the shape of the steps has changed. */
    public void restart() {
        anchor = average;
        current = average;
        shortfall = 0;
        steps = 0;
    }

    public void observe(double acceptance) {
        steps++;
        shortfall += (target - acceptance - shortfall) / (steps + 10);
        current = anchor - 10 * Math.sqrt(steps) * shortfall;
        average += (current - average) * Math.pow(steps, -0.75);
    }

    /** The size to try next. */
    public double trial() {
        return Math.exp(current);
    }

    /** The size to keep. */
    public double settled() {
        return Math.exp(average);
    }
}
