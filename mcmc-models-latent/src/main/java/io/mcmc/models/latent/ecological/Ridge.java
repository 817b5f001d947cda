package io.mcmc.models.latent.ecological;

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

    void start(int table, double first, double second) {
        current.set(0, table, first);
        current.set(1, table, second);
        current.logLikelihood()[table] = likelihood.at(current, table);
    }

    /** Writes a table's trial, and returns its log likelihood ratio with any Jacobian; -∞ if it is impossible. */
    double propose(int row, int table, double logit, boolean held) {
        int other = 1 - row;
        trial.set(row, table, logit);
        trial.copyRow(current, other, table);
        double logJacobian = 0;
        double[][] totals = margins.rows();
        if (held && totals[row][table] > 0 && totals[other][table] > 0) {
            double gain = logit < 0
                    ? trial.p()[row][table] - current.p()[row][table]
                    : current.q()[row][table] - trial.q()[row][table];
            double loss = gain * totals[row][table] / totals[other][table];
            double p = current.p()[other][table] - loss;
            double q = current.q()[other][table] + loss;
            if (!(p > 0 && q > 0)) {
                return Double.NEGATIVE_INFINITY;
            }
            // The larger is taken from the smaller, so that rounding cannot make their sum drift from 1.
            trial.p()[other][table] = p < q ? p : 1 - q;
            trial.q()[other][table] = p < q ? 1 - p : q;
            trial.theta()[other][table] = Math.log(p / q);
            logJacobian = Math.log(current.p()[other][table] * current.q()[other][table] / (p * q));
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
