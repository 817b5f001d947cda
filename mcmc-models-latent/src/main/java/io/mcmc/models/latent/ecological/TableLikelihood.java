package io.mcmc.models.latent.ecological;

import io.mcmc.math.simd.Elementary;

/** The log likelihood of one table's first column total, up to a constant. It is safe for several threads. */
interface TableLikelihood {
    double at(Logits logits, int table);

    /** Wakefield's (2004) normal approximation. */
    record Normal(Margins margins) implements TableLikelihood {
        @Override
        public double at(Logits logits, int table) {
            double first = margins.rows()[0][table] * logits.p()[0][table];
            double second = margins.rows()[1][table] * logits.p()[1][table];
            double variance = first * logits.q()[0][table] + second * logits.q()[1][table];
            if (variance == 0) {
                return margins.total(table) == 0 ? 0 : Double.NEGATIVE_INFINITY;
            }
            double residual = margins.firstColumn()[table] - first - second;
            return -0.5 * (Elementary.log(variance) + residual * residual / variance);
        }
    }
}
