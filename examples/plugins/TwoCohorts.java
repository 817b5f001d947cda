import io.mcmc.api.Model;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.math.autodiff.Distributions;
import io.mcmc.math.autodiff.Mixture;
import io.mcmc.math.autodiff.TargetBuilder;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.constraint.Constraints;
import io.mcmc.math.multivariate.Multivariate;

/** A mixture: {@code mcmc fit two-cohorts --plugin TwoCohorts.java --data fish.csv}. */
public final class TwoCohorts implements ModelProvider {
    @Override
    public String name() {
        return "two-cohorts";
    }

    @Override
    public String description() {
        return "Two overlapping cohorts in the column 'length'";
    }

    @Override
    public Model build(Request request) {
        return TargetBuilder.of(request, (model, rows) -> {
            // Ordering the means keeps the cohorts from swapping their labels.
            Var mean = model.prior(model.parameter("mean", Constraints.ordered(2)), Distributions.normal(20, 10));
            Var sd = model.prior(model.vector("sd", 2, Support.POSITIVE), Distributions.lognormal(1, 0.4));
            Var share = model.parameter("share", Constraints.simplex(2));
            model.prior(share, Multivariate.dirichlet(Var.of(4, 4)));
            var young = Distributions.normal(mean.at(0), sd.at(0));
            var old = Distributions.normal(mean.at(1), sd.at(1));
            model.observe("length", Mixture.of(share, young, old));
            model.derive("growth", mean.at(1).minus(mean.at(0)));
        });
    }
}
