package io.mcmc.models.regression.measured;

import io.mcmc.api.Evidence;
import io.mcmc.api.InputException;
import io.mcmc.api.OwnEvidence;
import io.mcmc.api.Request;
import io.mcmc.api.SamplingContext;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.regression.CoefficientPrior;
import io.mcmc.math.regression.Predictors;
import io.mcmc.models.regression.base.Frame;
import io.mcmc.models.regression.base.Inference;
import io.mcmc.models.regression.base.LeastSquares;
import io.mcmc.models.regression.base.Regression;
import java.util.List;
import java.util.OptionalDouble;

/**
 * The coefficients' prior times the {@link QuantileAdjustment adjusted} likelihood. That is no distribution of the data, so
 * rows are scored and simulated by the asymmetric Laplace distribution that fits them best.
 */
final class CalibratedQuantile extends Regression implements OwnEvidence {
    private CalibratedQuantile(Predictors x, AsymmetricLaplace law, Inference inference) {
        super(x, x.observations(law.y(), new double[0], false), law, inference);
    }

    static CalibratedQuantile of(Request request, Predictors x, double[] y, double tau, CoefficientPrior prior) {
        QuantileAdjustment adjustment = QuantileAdjustment.of(x.columns(), Matrices.plus(y, -1, x.offset()), tau)
                .replayed(request.priors());
        request.note("The likelihood is calibrated to the sandwich variance.");
        Predictors adjusted = adjustment.apply(x);
        double[] peak = Matrices.plus(x.offset(), 1, adjustment.space().values(adjustment.estimate()));
        Frame frame = Frame.of(
                LeastSquares.of(adjusted, peak, request.workers()),
                adjustment.scale() / Math.sqrt(tau * (1 - tau)),
                prior);
        AsymmetricLaplace likelihood = new AsymmetricLaplace(y, tau, OptionalDouble.of(adjustment.scale()));
        return new CalibratedQuantile(
                x,
                new AsymmetricLaplace(y, tau, OptionalDouble.of(adjustment.meanLoss())),
                new Inference(frame, prior, List.of(), likelihood.evaluation(adjusted, frame), false));
    }

    @Override
    public Evidence evidence(SamplingContext context) {
        throw new InputException("A calibrated quantile regression is no model of the data, so it has no marginal"
                + " likelihood. Compare by LOO, or fit with --likelihood working.");
    }
}
