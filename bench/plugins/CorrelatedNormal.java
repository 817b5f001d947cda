import io.mcmc.api.Model;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.api.Table;
import io.mcmc.math.autodiff.DataMatrix;
import io.mcmc.math.autodiff.TargetBuilder;
import io.mcmc.math.autodiff.Var;

/** A normal distribution whose precision matrix is the data. */
public final class CorrelatedNormal implements ModelProvider {
    @Override
    public String name() {
        return "correlated-normal";
    }

    @Override
    public String description() {
        return "A normal distribution, given its precision matrix";
    }

    @Override
    public Model build(Request request) {
        Table table = request.data();
        double[][] precision =
                table.names().stream().map(name -> table.column(name).numbers()).toArray(double[][]::new);
        TargetBuilder model = new TargetBuilder();
        Var x = model.vector("x", precision.length, Support.REAL);
        model.add(DataMatrix.ofColumns(precision).quadraticForm(x).times(-0.5));
        return model.build();
    }
}
