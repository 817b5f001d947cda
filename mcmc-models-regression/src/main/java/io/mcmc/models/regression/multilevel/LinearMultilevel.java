package io.mcmc.models.regression.multilevel;

import io.mcmc.api.InputException;
import io.mcmc.api.Model;
import io.mcmc.api.Observations;
import io.mcmc.api.Request;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.models.regression.base.Integrable;
import io.mcmc.models.regression.base.Outcome;
import io.mcmc.models.regression.base.Regression;
import io.mcmc.models.regression.base.ScalePrior;
import io.mcmc.models.regression.base.Scheme;
import java.util.Collections;
import java.util.Optional;

/** The rows of a linear model with group terms, reduced to their cross-products in units of a rough scale. */
public final class LinearMultilevel implements Conditional {
    private final Rows rows;
    private final double[] response;
    final double scale;
    final CrossProducts products;

    private LinearMultilevel(Grouped model, double[] y) {
        rows = Rows.of(model, Rows.widened(model).columns(), model.x().offset());
        response = Matrices.plus(y, -1, rows.offset());
        scale = model.pooled().extras().get(0).guess();
        products = CrossProducts.of(rows, Collections.nCopies(model.terms().size(), withError(scale)));
    }

    /** The model, with its coefficients and effects integrated out where that is possible and cheap. */
    public static Model model(
            Grouped model, Observations observations, Outcome outcome, ScalePrior sigma, Request request) {
        LinearMultilevel data = new LinearMultilevel(model, observations.values());
        Scheme scheme = new JointScheme(model, workers -> data);
        Optional<VariancePosterior> collapsed = request.priorOnly() ? Optional.empty() : VariancePosterior.of(data);
        if (!request.priorOnly() && !sigma.shunsZero()) {
            Term largest = model.terms().get(0);
            double growth = collapsed
                    .map(VariancePosterior::growthTowardsZero)
                    .orElse(largest.levels * largest.width >= observations.size() ? 0.0 : -2);
            if (growth > 1 || (growth > -1 && sigma.density().sampler().isEmpty())) {
                throw new InputException(
                        "The group effects and predictors can fit every row exactly, so the posterior of sigma is improper at 0. Use fewer group terms, or "
                                + (growth > 1 ? "--prior 'sigma=lognormal(m,s)'." : "--prior weak."));
            }
        }
        return collapsed.isPresent() && model.pooled().prior().isNormal()
                ? new Integrable(model.x(), observations, outcome, scheme, new CollapsedMultilevel(collapsed.get()))
                : new Regression(model.x(), observations, outcome, scheme);
    }

    private Working withError(double sigma) {
        return new Working(response, rows.model().x().filled(1 / (sigma * sigma)));
    }

    @Override
    public Rows rows() {
        return rows;
    }

    @Override
    public double logLikelihood(double[] unknowns, double[] point, double[] inUnknowns, double[] gradient) {
        int at = rows.model().coefficients();
        double precision = (scale / point[at]) * (scale / point[at]);
        for (int j = 0; j < unknowns.length; j++) {
            inUnknowns[j] -= precision * products.dot(j, 0, unknowns);
            products.addTo(j, 1, -precision * unknowns[j], inUnknowns);
        }
        double squares = -Matrices.dot(inUnknowns, unknowns);
        gradient[at] = (squares - rows.count()) / point[at];
        return -rows.count() * (Math.log(point[at]) + StandardNormal.LOG_NORMALISER) - squares / 2;
    }

    @Override
    public Working roughly() {
        return withError(scale);
    }

    @Override
    public Working around(double[] unknowns, double[] values) {
        return withError(values[rows.model().coefficients()]);
    }
}
