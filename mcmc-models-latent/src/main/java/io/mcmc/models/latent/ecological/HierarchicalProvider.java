package io.mcmc.models.latent.ecological;

import io.mcmc.api.Model;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.math.regression.Alias;
import io.mcmc.math.regression.Aliased;
import java.util.List;
import java.util.Optional;

/** Ecological inference with exchangeable tables (Wakefield 2004). */
public final class HierarchicalProvider implements Aliased {

    private static final Alias ALIAS = Alias.of("MCMChierEI", Ecology.APPROXIMATE);

    @Override
    public String name() {
        return "ei-hierarchical";
    }

    @Override
    public List<Alias> replaces() {
        return List.of(ALIAS);
    }

    @Override
    public String description() {
        return "Ecological inference: the inside of 2x2 tables, from their margins";
    }

    @Override
    public String help() {
        return """
                Each row of the data is a table with row totals r0, r1 and column totals c0, c1. p0 and p1 are
                the chances that a member of row 0 and of row 1 falls in column 0. Across the tables,
                logit(p0) ~ N(mu0, variance sigma2_0), and likewise for p1.""";
    }

    @Override
    public Optional<String> example() {
        return Optional.of(
                "--data examples/data/turnout.csv --id year --r0 renters --r1 owners --c0 voted --c1 abstained");
    }

    @Override
    public List<Option<?>> options() {
        return Ecology.options();
    }

    @Override
    public Model build(Request request) {
        ALIAS.report(request);
        return Ecology.of(request, Margins.read(request), Optional.empty());
    }
}
