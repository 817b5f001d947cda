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
    /** With sigma below this share of the pooled fit's scale, cross-products keep fewer than 8 digits of the residuals. */
    static final double SHARP = 1e-4;

    /** Residuals below this share of the response's size are rounding. */
    private static final double ROUNDING = 1e-13;

    private final Rows rows;

    /** Less the offset, and the coefficients' part at the origin of their frame. */
    final double[] response;

    final double scale;
    final CrossProducts products;

    /** The least sigma that can be told from 0. */
    final double floor;

    /** Whether the cross-products are too coarse for the residuals, so that the rows themselves must serve. */
    private final boolean sharp;

    private LinearMultilevel(Grouped model, double[] y) {
        rows = Rows.of(model, Rows.widened(model).columns(), model.x().offset());
        response = Matrices.plus(y, -1, rows.offset());
        scale = model.pooled().extras().get(0).guess();
        products = CrossProducts.of(rows, Collections.nCopies(model.terms().size(), withError(scale)));
        floor = ROUNDING * Math.max(scale, largestSummand(model, y));
        sharp = false;
    }

    private LinearMultilevel(LinearMultilevel data, boolean sharp) {
        rows = data.rows;
        response = data.response;
        scale = data.scale;
        products = data.products;
        floor = data.floor;
        this.sharp = sharp;
    }

    /** The root mean square of the response, or of a predictor's part in the pooled fit if that is larger. */
    private static double largestSummand(Grouped model, double[] y) {
        double largest = Matrices.norm(y);
        for (int j = 0; j < model.coefficients(); j++) {
            double coefficient = model.pooled().frame().origin()[j];
            largest = Math.max(
                    largest, Math.abs(coefficient) * Matrices.norm(model.x().columns()[j]));
        }
        return largest / Math.sqrt(y.length);
    }

    /** The model, with its coefficients and effects integrated out where that is possible and cheap. */
    public static Model model(
            Grouped model, Observations observations, Outcome outcome, ScalePrior sigma, Request request) {
        LinearMultilevel data = new LinearMultilevel(model, observations.values());
        if (request.priorOnly()) {
            return new Regression(model.x(), observations, outcome, new JointScheme(model, workers -> data));
        }
        Optional<VariancePosterior> collapsed = VariancePosterior.of(data);
        double within = collapsed.isPresent()
                ? collapsed.get().residualScale()
                : WithinGroups.scale(data.rows, data.response, data.products, data.scale, data.floor);
        if (within <= data.floor && !sigma.shunsZero()) {
            // The likelihood stays level as sigma falls if any rows could be fitted, and otherwise grows.
            boolean grows = collapsed
                    .map(variances -> variances.growth(data.floor) > 1)
                    .orElse(model.effects() + model.coefficients() < observations.size());
            if (grows || sigma.density().sampler().isEmpty()) {
                throw new InputException(
                        "The group effects and predictors can fit every row exactly, so the posterior of sigma is improper at 0. Use fewer group terms, or "
                                + (grows ? "--prior 'sigma=lognormal(m,s)'." : "--prior weak."));
            }
        }
        LinearMultilevel joint = new LinearMultilevel(data, within < SHARP * data.scale || data.isFarFromPrior());
        Scheme scheme = new JointScheme(model, workers -> joint);
        return collapsed.isPresent() && model.pooled().prior().isNormal()
                ? new Integrable(model.x(), observations, outcome, scheme, new CollapsedMultilevel(collapsed.get()))
                : new Regression(model.x(), observations, outcome, scheme);
    }

    /** Whether the coefficients' prior leaves the effects far more to explain than the pooled fit does. */
    boolean isFarFromPrior() {
        return rows.model().pooled().frame().conflict() * SHARP * SHARP > 1;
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
        double squares = sharp
                ? squaresByRows(unknowns, point[at], inUnknowns)
                : squaresByProducts(unknowns, point[at], inUnknowns);
        gradient[at] = (squares - rows.count()) / point[at];
        return -rows.count() * (Math.log(point[at]) + StandardNormal.LOG_NORMALISER) - squares / 2;
    }

    private double squaresByProducts(double[] unknowns, double sigma, double[] inUnknowns) {
        double precision = (scale / sigma) * (scale / sigma);
        for (int j = 0; j < unknowns.length; j++) {
            inUnknowns[j] -= precision * products.dot(j, 0, unknowns);
            products.addTo(j, 1, -precision * unknowns[j], inUnknowns);
        }
        return -Matrices.dot(inUnknowns, unknowns);
    }

    private double squaresByRows(double[] unknowns, double sigma, double[] inUnknowns) {
        double[] errors = Matrices.scaled(1 / sigma, Matrices.plus(response, -1, rows.times(unknowns)));
        rows.addTransposeTimes(Matrices.scaled(1 / sigma, errors), inUnknowns);
        return Matrices.dot(errors, errors);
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
