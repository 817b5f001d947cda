package io.mcmc.diagnostics.draws;

/** Turns values that a model gives draw by draw, for a block of cases, into each case's draws. */
public final class DrawBlock {
    private final double[][] columns;

    public DrawBlock(int draws, int cases) {
        columns = new double[cases][draws];
    }

    public void put(int draw, double[] values) {
        for (int i = 0; i < columns.length; i++) {
            columns[i][draw] = values[i];
        }
    }

    public double[] column(int index) {
        return columns[index];
    }
}
