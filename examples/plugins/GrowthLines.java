import io.mcmc.api.Model;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.math.autodiff.Distributions;
import io.mcmc.math.autodiff.Rows;
import io.mcmc.math.autodiff.TargetBuilder;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.constraint.Constraints;
import io.mcmc.math.matrix.Matrix;
import io.mcmc.math.multivariate.Multivariate;

/** Correlated group effects: {@code mcmc fit growth-lines --plugin GrowthLines.java --data seedlings.csv}. */
public final class GrowthLines implements ModelProvider {
    @Override
    public String name() {
        return "growth-lines";
    }

    @Override
    public String description() {
        return "A line of 'height' on 'week' for each 'plot'";
    }

    @Override
    public Model build(Request request) {
        return TargetBuilder.of(request, (model, rows) -> {
            Rows.Groups plot = rows.groups("plot");
            Var intercept = model.scalar("intercept", Support.REAL, "normal(10,5)");
            Var slope = model.scalar("slope", Support.REAL, "normal(0,3)");
            Var sigma = model.scalar("sigma", Support.POSITIVE, "lognormal(0,0.5)");
            Var sd = model.prior(model.vector("sd", 2, Support.POSITIVE), Distributions.normal(0, 2));
            Var factor = model.parameter("L", Constraints.correlationCholesky(2));
            model.prior(factor, Multivariate.lkjCorrCholesky(2, Var.of(2)));
            Var z = model.prior(model.parameter("z", Constraints.matrix(2, plot.size())), Distributions.stdNormal());
            
            Matrix effects = Matrix.square(factor).scaleRows(sd).times(Matrix.of(2, plot.size(), z));
            Var start = effects.row(0).plus(intercept);
            Var rate = effects.row(1).plus(slope);
            Var line = start.at(plot.index()).plus(rate.at(plot.index()).times(rows.numbers("week")));
            model.observe("height", Distributions.normal(line, sigma));
            model.derive("rate", plot.labels(), rate);
            model.derive("correlation", Matrix.square(factor).at(1, 0));
        });
    }
}
