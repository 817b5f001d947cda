package io.mcmc.sampling.move;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * The warm-up of a Hamiltonian move. The step size is tuned throughout, and afresh after each window, at whose close
 * the move renews its metric. The last steps tune the size alone.
 */
final class WarmUp {
    private final StepSize tuner;
    private Windows windows = new Windows(0);
    private int stepsLeft;
    private double stepSize;

    /** @param acceptance the mean to aim for */
    WarmUp(double firstStepSize, double acceptance) {
        tuner = new StepSize(firstStepSize, acceptance);
        stepSize = firstStepSize;
    }

    /** Lets so many steps adapt, of which the first fill the windows. */
    void begin(int steps, Windows metricWindows) {
        stepsLeft = steps;
        windows = metricWindows;
    }

    boolean isAdapting() {
        return stepsLeft > 0;
    }

    Windows windows() {
        return windows;
    }

    double stepSize() {
        return stepSize;
    }

    /** Notes a transition's acceptance, and says if it closes a window. */
    boolean observe(double acceptance) {
        tuner.observe(acceptance);
        boolean closed = windows.advance();
        if (closed) {
            tuner.restart();
        }
        stepSize = --stepsLeft > 0 ? tuner.trial() : tuner.settled();
        return closed;
    }

    void save(DataOutput out) throws IOException {
        out.writeDouble(stepSize);
    }

    void restore(DataInput in) throws IOException {
        stepSize = in.readDouble();
    }
}
