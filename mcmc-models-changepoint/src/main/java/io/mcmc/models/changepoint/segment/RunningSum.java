package io.mcmc.models.changepoint.segment;

/** The sum of any run of values, with no more rounding than the total has. */
final class RunningSum {
    private final double[] before;

    RunningSum(double[] values) {
        before = new double[values.length + 1];
        double lost = 0;
        for (int i = 0; i < values.length; i++) {
            double term = values[i] - lost;
            before[i + 1] = before[i] + term;
            lost = (before[i + 1] - before[i]) - term;
        }
    }

    int size() {
        return before.length - 1;
    }

    double over(int from, int to) {
        return before[to] - before[from];
    }
}
