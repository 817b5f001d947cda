package io.mcmc.models.latent.measurement;

import io.mcmc.api.InputException;
import io.mcmc.api.Model;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.math.regression.Alias;
import io.mcmc.models.latent.input.WideTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Factor analysis of ordered and continuous columns together (Quinn 2004). */
public final class MixedFactorProvider implements MeasurementProvider {
    @Override
    public String name() {
        return "mixed-factor";
    }

    @Override
    public List<Alias> replaces() {
        return List.of(FactorAnalysis.MIXFACTANAL);
    }

    @Override
    public String description() {
        return "Factor analysis of ordered and continuous columns together";
    }

    @Override
    public String help() {
        return """
                The columns named by --ordinal are as in ordinal-factor and the rest as in factor, all with the
                same scores phi ~ N(0, I). Missing cells drop no row. Without --constrain, the draws are aligned.""";
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--data examples/data/wellbeing.csv --id person --ordinal calm,cheerful,rested,worried");
    }

    @Override
    public List<Option<?>> options() {
        List<Option<?>> options = new ArrayList<>(List.of(FactorAnalysis.ORDINAL, WideTable.LEVELS));
        options.addAll(new FactorProvider().options());
        options.add(FactorAnalysis.STD_MEAN);
        return options;
    }

    @Override
    public List<PriorHelp> priors() {
        return new OrdinalFactorProvider().priors();
    }

    @Override
    public Model build(Request request) {
        WideTable table = new WideTable(request);
        List<String> ordinal = table.list(FactorAnalysis.ORDINAL);
        for (String name : ordinal) {
            if (!table.names().contains(name)) {
                throw new InputException(
                        "--ordinal lists " + name + ", which is not among the columns in use. Add it to --columns.");
            }
        }
        return new FactorAnalysis(request, table.mixed(ordinal), true).build(FactorAnalysis.MIXFACTANAL);
    }
}
