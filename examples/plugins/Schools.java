import io.mcmc.api.Model;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.math.autodiff.Distributions;
import io.mcmc.math.autodiff.TargetBuilder;
import io.mcmc.math.autodiff.Var;

/** A multilevel model: {@code mcmc fit schools --plugin Schools.java --data schools.csv}. */
public final class Schools implements ModelProvider {
    @Override
    public String name() {
        return "schools";
    }

    @Override
    public String description() {
        return "Pools the column 'effect', whose standard errors are in 'se'";
    }

    @Override
    public Model build(Request request) {
        return TargetBuilder.of(request, (model, rows) -> {
            Var mu = model.scalar("mu", Support.REAL, "normal(0,5)");
            Var tau = model.scalar("tau", Support.POSITIVE, "cauchy(0,5)");
            Var z = model.prior(model.vector("z", rows.size(), Support.REAL), Distributions.stdNormal());
            model.observe("effect", Distributions.normal(z.times(tau).plus(mu), rows.numbers("se")));
        });
    }
}
