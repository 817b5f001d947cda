package io.mcmc.models.regression.multilevel;

import io.mcmc.api.GroupTerm;
import io.mcmc.api.Quantity;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.regression.Predictors;
import io.mcmc.models.regression.base.Inference;
import io.mcmc.models.regression.base.Scheme;
import io.mcmc.sampling.geometry.Densities;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * A regression with group terms. Its parameters are those of the pooled regression, then each term's spreads (its sds and
 * correlations), then each term's effects.
 */
public record Grouped(Predictors x, List<Term> terms, Inference pooled) {
    int coefficients() {
        return x.columns().length;
    }

    int firstSpread() {
        return coefficients() + pooled.extras().size();
    }

    int spreads() {
        Term last = terms.get(terms.size() - 1);
        return last.firstSpread + last.covariance.size();
    }

    int firstEffect() {
        return firstSpread() + spreads();
    }

    int effects() {
        Term last = terms.get(terms.size() - 1);
        return last.effect(last.levels);
    }

    List<Quantity> parameters() {
        List<Quantity> parameters = new ArrayList<>(pooled.parameters());
        for (Term term : terms) {
            parameters.addAll(term.covariance.quantities(term.source()));
        }
        for (Term term : terms) {
            GroupTerm source = term.source();
            for (String level : source.levels().levels()) {
                for (String column : source.columnNames()) {
                    parameters.add(Quantity.real("b_" + source.group() + "[" + level + "," + column + "]"));
                }
            }
        }
        return parameters;
    }

    void samplePrior(RandomGenerator random, double[] draw) {
        pooled.samplePrior(random, draw);
        for (Term term : terms) {
            double[][] lambda = term.covariance.sample(random);
            term.covariance.toValues(lambda, draw, firstSpread() + term.firstSpread);
            for (int level = 0; level < term.levels; level++) {
                System.arraycopy(
                        Matrices.times(lambda, Densities.noise(term.width, random)),
                        0,
                        draw,
                        firstEffect() + term.effect(level),
                        term.width);
            }
        }
    }

    Scheme.Effects effectsOn(Predictors rows, Consumer<String> notes) {
        return GroupEffects.of(this, rows, notes);
    }
}
