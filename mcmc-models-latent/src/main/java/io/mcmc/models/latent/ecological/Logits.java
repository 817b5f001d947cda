package io.mcmc.models.latent.ecological;

import io.mcmc.math.simd.Elementary;
import java.util.List;

/** Each table's two logits, with the chances p and q = 1 - p that they give, and the table's log likelihood. */
record Logits(double[][] theta, double[][] p, double[][] q, double[] logLikelihood) {
    static Logits of(int tables) {
        return new Logits(new double[2][tables], new double[2][tables], new double[2][tables], new double[tables]);
    }

    void set(int row, int table, double logit) {
        double odds = Elementary.exp(-Math.abs(logit));
        double larger = 1 / (1 + odds);
        theta[row][table] = logit;
        p[row][table] = logit < 0 ? odds * larger : larger;
        q[row][table] = logit < 0 ? larger : odds * larger;
    }

    /** The larger is taken from the smaller, so that rounding cannot make their sum drift from 1. */
    void setChances(int row, int table, double chance, double complement) {
        p[row][table] = chance < complement ? chance : 1 - complement;
        q[row][table] = chance < complement ? 1 - chance : complement;
        theta[row][table] = Elementary.log(chance / complement);
    }

    void copyRow(Logits from, int row, int table) {
        theta[row][table] = from.theta[row][table];
        p[row][table] = from.p[row][table];
        q[row][table] = from.q[row][table];
    }

    void copy(Logits from, int table) {
        copyRow(from, 0, table);
        copyRow(from, 1, table);
        logLikelihood[table] = from.logLikelihood[table];
    }

    /** Every array, in the order of a saved state. */
    List<double[]> arrays() {
        return List.of(theta[0], theta[1], p[0], p[1], q[0], q[1], logLikelihood);
    }
}
