import io.mcmc.api.Model;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.math.autodiff.LogDensities;
import io.mcmc.math.autodiff.TargetBuilder;
import io.mcmc.math.autodiff.Var;
import java.util.List;
import java.util.Optional;

/** A model: {@code mcmc fit lifetimes --plugin Lifetimes.java --times 12,30,7,45,22}. */
public final class Lifetimes implements ModelProvider {
    private static final Option<double[]> TIMES = Option.numbers("times", "The times to failure.");

    @Override
    public String name() {
        return "lifetimes";
    }

    @Override
    public String description() {
        return "The failure rate of exponential lifetimes";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(TIMES);
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--times 12,30,7,45,22");
    }

    @Override
    public Model build(Request request) {
        TargetBuilder model = new TargetBuilder();
        Var rate = model.scalar("rate", request.priors().get("rate", Support.POSITIVE, "gamma(1,1)"));
        model.add(LogDensities.exponential(Var.of(request.options().get(TIMES)), rate));
        model.derive("median_life", Var.of(Math.log(2)).over(rate));
        return model.build();
    }
}
