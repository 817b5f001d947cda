import io.mcmc.api.Model;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.math.autodiff.LogDensities;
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
        Var effect = Var.of(request.data().column("effect").numbers());
        Var se = Var.of(request.data().column("se").numbers());

        TargetBuilder model = new TargetBuilder();
        Var mu = model.scalar("mu", request.priors().get("mu", Support.REAL, "normal(0,5)"));
        Var tau = model.scalar("tau", request.priors().get("tau", Support.POSITIVE, "cauchy(0,5)"));
        Var z = model.vector("z", effect.size(), Support.REAL);
        model.add(LogDensities.normal(z, 0, 1));
        model.add(LogDensities.normal(effect, z.times(tau).plus(mu), se));
        return model.build();
    }
}
