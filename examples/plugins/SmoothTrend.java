import io.mcmc.api.Model;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.math.autodiff.Distributions;
import io.mcmc.math.autodiff.TargetBuilder;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.matrix.CovarianceKernel;
import io.mcmc.math.matrix.Matrix;
import io.mcmc.math.multivariate.Multivariate;

/** A Gaussian process: {@code mcmc fit smooth-trend --plugin SmoothTrend.java --data lake.csv}. */
public final class SmoothTrend implements ModelProvider {
    @Override
    public String name() {
        return "smooth-trend";
    }

    @Override
    public String description() {
        return "A smooth curve through the column 'level', over 'year'";
    }

    @Override
    public Model build(Request request) {
        return TargetBuilder.of(request, (model, rows) -> {
            Var mu = model.scalar("mu", Support.REAL, "normal(0,2)");
            Var amplitude = model.scalar("amplitude", Support.POSITIVE, "normal(0,2)");
            Var span = model.scalar("span", Support.POSITIVE, "inv_gamma(5,20)");
            Var sigma = model.scalar("sigma", Support.POSITIVE, "lognormal(-1,0.7)");
            // The curve is integrated out, so all the levels together are one observation.
            Matrix curve = CovarianceKernel.SQUARED_EXPONENTIAL.matrix(rows.numbers("year"), amplitude, span);
            model.observe("level", Multivariate.multiNormal(mu, curve.plusDiagonal(sigma.square())));
        });
    }
}
