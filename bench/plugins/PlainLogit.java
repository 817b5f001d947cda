import io.mcmc.api.Design;
import io.mcmc.api.Model;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.math.autodiff.DataMatrix;
import io.mcmc.math.autodiff.LogDensities;
import io.mcmc.math.autodiff.TargetBuilder;
import io.mcmc.math.autodiff.Var;

/** Logistic regression as a plugin's author would write it, with no derivative or sampler of its own. */
public final class PlainLogit implements ModelProvider {
    @Override
    public String name() {
        return "plain-logit";
    }

    @Override
    public String description() {
        return "Logistic regression of the column 'y' on all others";
    }

    @Override
    public Model build(Request request) {
        Design design = request.design("y ~ .");
        TargetBuilder model = new TargetBuilder();
        Var beta = model.vector("beta", design.columnNames().size(), Support.REAL);
        model.add(LogDensities.normal(beta, 0, 2.5));
        Var y = Var.of(design.response().get(0).numbers());
        model.add(LogDensities.bernoulliLogit(y, DataMatrix.of(design).times(beta)));
        return model.build();
    }
}
