package io.mcmc.models.latent.measurement;

import io.mcmc.api.Model;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.math.regression.Alias;
import io.mcmc.models.latent.input.WideTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Factor analysis of ordered columns. */
public final class OrdinalFactorProvider implements MeasurementProvider {
    @Override
    public String name() {
        return "ordinal-factor";
    }

    @Override
    public List<Alias> replaces() {
        return List.of(FactorAnalysis.ORDFACTANAL);
    }

    @Override
    public String description() {
        return "Factor analysis of ordered columns, such as ratings";
    }

    @Override
    public String help() {
        return """
                A cell has level c if intercept[j] + lambda[j]' phi[i] plus a standard normal lies between the
                cutpoints gamma[j,c-1] and gamma[j,c], where gamma[j,1] = 0 and phi ~ N(0, I).
                Missing cells drop no row. Without --constrain, the draws are aligned to a varimax rotation.""";
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--data examples/data/wellbeing.csv --columns calm,cheerful,rested,worried");
    }

    @Override
    public List<Option<?>> options() {
        List<Option<?>> options = new ArrayList<>(FactorAnalysis.OPTIONS);
        options.add(WideTable.LEVELS);
        return options;
    }

    @Override
    public List<PriorHelp> priors() {
        return List.of(
                new PriorHelp("lambda[COLUMN,K]", "normal(0,1), or as --l0 and --L0 give; normal only"),
                new PriorHelp("intercept[COLUMN]", "normal(0,2), likewise"));
    }

    @Override
    public Model build(Request request) {
        WideTable table = new WideTable(request);
        return new FactorAnalysis(request, table.mixed(table.names()), true).build(FactorAnalysis.ORDFACTANAL);
    }
}
