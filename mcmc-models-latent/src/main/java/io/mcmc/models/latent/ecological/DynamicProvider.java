package io.mcmc.models.latent.ecological;

import io.mcmc.api.InputException;
import io.mcmc.api.Migratable;
import io.mcmc.api.Model;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.math.regression.Alias;
import io.mcmc.math.regression.Aliased;
import io.mcmc.math.regression.Difference;
import io.mcmc.math.regression.TimeOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Ecological inference with tables that resemble their neighbours in time or space (Quinn 2004). */
public final class DynamicProvider implements Aliased, Migratable {
    private static final Option<String> WEIGHTS = Option.text(
            "weights",
            "FILE",
            "Pairs of neighbouring tables, in the columns from, to and weight. By default, consecutive rows.");

    private static final Alias ALIAS = Alias.of(
                    "MCMCdynamicEI",
                    Ecology.APPROXIMATE,
                    Difference.nearest(
                            "has no prior on the level of the logits, so its posterior is improper; here mu0 and mu1 have one.",
                            "--M0 1000",
                            "--M1 1000"))
            .refusing("Give the pairs of neighbours with --weights FILE.", "W");

    @Override
    public String name() {
        return "ei-dynamic";
    }

    @Override
    public List<Alias> replaces() {
        return List.of(ALIAS);
    }

    @Override
    public String description() {
        return "Ecological inference for tables that resemble their neighbours";
    }

    @Override
    public String help() {
        return """
                The data and chances are as in ei-hierarchical. Between neighbouring tables, logit(p0) differs
                by N(0, variance sigma2_0 / weight), and mu0 is its mean over the tables; likewise for p1.""";
    }

    @Override
    public Optional<String> example() {
        return new HierarchicalProvider().example();
    }

    @Override
    public List<Option<?>> options() {
        List<Option<?>> options = new ArrayList<>(Ecology.options());
        options.add(WEIGHTS);
        options.add(TimeOrder.OPTION);
        return options;
    }

    @Override
    public Map<String, List<String>> formerDefaults(StoredFit fit) {
        return fit.isGiven(WEIGHTS) ? Map.of() : TimeOrder.UNCHECKED;
    }

    @Override
    public Model build(Request request) {
        Margins margins = Margins.read(request);
        ALIAS.report(request);
        if (!request.options().isGiven(WEIGHTS)) {
            // The random walk is the same in either direction.
            TimeOrder.require(request, request.options().find(Margins.ID).map(request.data()::column), true);
        } else if (request.options().isGiven(TimeOrder.OPTION)) {
            throw new InputException("--weights names the neighbours, so --row-order has no part to play.");
        }
        Neighbours graph = request.options().isGiven(WEIGHTS)
                ? Neighbours.read(request.table(WEIGHTS), margins.labels())
                : Neighbours.chain(margins.labels());
        return Ecology.of(request, margins, Optional.of(graph));
    }
}
