package io.mcmc.models.latent.ecological;

import io.mcmc.math.simd.Elementary;

/**
 * A chain's logits, and proposals to change them. The data fix each table's expected count r0 p0 + r1 p1 and say little
 * else, so a <i>held</i> proposal changes one row's logit and solves for the other's, keeping that count.
 */
final class Ridge {
    final Logits current;
    final Logits trial;
    private final Margins margins;
    private final TableLikelihood likelihood;

    Ridge(Margins margins, TableLikelihood likelihood) {
        this.margins = margins;
        this.likelihood = likelihood;
        current = Logits.of(margins.size());
        trial = Logits.of(margins.size());
    }

    /** Writes a table's trial from both its logits. */
    void propose(int table, double first, double second) {
        trial.set(0, table, first);
        trial.set(1, table, second);
        trial.logLikelihood()[table] = likelihood.at(trial, table);
    }

    /** Writes a table's trial, and returns its log likelihood ratio with any Jacobian; -∞ if it is impossible. */
    double propose(int row, int table, double logit, boolean held) {
        int other = 1 - row;
        trial.set(row, table, logit);
        double own = margins.rows()[row][table];
        double others = margins.rows()[other][table];
        double logJacobian = 0;
        if (held && own > 0 && others > 0) {
            double gain = logit < 0
                    ? trial.p()[row][table] - current.p()[row][table]
                    : current.q()[row][table] - trial.q()[row][table];
            double loss = gain * (own / others);
            double oldP = current.p()[other][table];
            double oldQ = current.q()[other][table];
            double p = oldP - loss;
            double q = oldQ + loss;
            if (!(p > 0 && q > 0)) {
                trial.copyRow(current, other, table);
                return Double.NEGATIVE_INFINITY;
            }
            trial.setChances(other, table, p, q);
            logJacobian = Elementary.log(oldP * oldQ / (p * q));
        } else {
            trial.copyRow(current, other, table);
        }
        trial.logLikelihood()[table] = likelihood.at(trial, table);
        return trial.logLikelihood()[table] - current.logLikelihood()[table] + logJacobian;
    }

    double change(int row, int table) {
        return trial.theta()[row][table] - current.theta()[row][table];
    }

    void accept(int table) {
        current.copy(trial, table);
    }
}
