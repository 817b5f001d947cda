package io.mcmc.models.latent.align;

import java.util.Optional;

/**
 * Factors that may be mixed by any orthogonal map. Each row lists, for one column or subject, the positions of its
 * quantities among the draws, a position for each factor.
 *
 * @param units for each row of loadings, what they are divided by to be comparable with the others
 */
public record FactorGroup(int[][] loadings, double[] units, int[][] scores, Optional<Landmarks> landmarks) {
    int size() {
        return loadings[0].length;
    }
}
