import io.mcmc.api.Model;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.math.autodiff.Distributions;
import io.mcmc.math.autodiff.TargetBuilder;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.matrix.Matrix;
import io.mcmc.math.solver.Ode;
import io.mcmc.math.solver.Tolerance;

/** An ODE: {@code mcmc fit oral-dose --plugin OralDose.java --data dose.csv}. */
public final class OralDose implements ModelProvider {
    @Override
    public String name() {
        return "oral-dose";
    }

    @Override
    public String description() {
        return "A dose of 10 in the column 'plasma', by 'hour', with saturable elimination";
    }

    @Override
    public Model build(Request request) {
        return TargetBuilder.of(request, (model, rows) -> {
            Var uptake = model.scalar("uptake", Support.POSITIVE, "lognormal(0,0.5)");
            Var vmax = model.scalar("vmax", Support.POSITIVE, "lognormal(0,0.3)");
            Var km = model.scalar("km", Support.POSITIVE, "lognormal(1.5,0.3)");
            Var sigma = model.scalar("sigma", Support.POSITIVE, "lognormal(-2,0.5)");
            Var rates = Var.join(uptake, vmax, km);
            // A logarithm needs small amounts to be right. Only absurd rates need more steps, and they get no density.
            Tolerance tolerance = new Tolerance(1e-7, 1e-20, 2000);
            Var hours = rows.numbers("hour");
            Matrix amounts = Ode.solve(OralDose::flows, Var.of(10, 0), Var.of(0), hours, rates, tolerance);
            model.observe("plasma", Distributions.lognormal(amounts.column(1).log(), sigma));
        });
    }

    /** The rates of change of the amounts in the gut and in the plasma. */
    private static Var flows(Var time, Var amount, Var rates) {
        Var absorbed = rates.at(0).times(amount.at(0));
        Var cleared = rates.at(1).times(amount.at(1)).over(rates.at(2).plus(amount.at(1)));
        return Var.join(absorbed.negate(), absorbed.minus(cleared));
    }
}
