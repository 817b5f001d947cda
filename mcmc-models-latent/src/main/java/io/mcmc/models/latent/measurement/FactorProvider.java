package io.mcmc.models.latent.measurement;

import io.mcmc.api.Model;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.math.regression.Alias;
import io.mcmc.models.latent.input.WideTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Factor analysis of continuous columns. */
public final class FactorProvider implements MeasurementProvider {
    @Override
    public String name() {
        return "factor";
    }

    @Override
    public List<Alias> replaces() {
        return List.of(FactorAnalysis.FACTANAL);
    }

    @Override
    public String description() {
        return "Factor analysis of continuous columns";
    }

    @Override
    public String help() {
        return """
                Each standardised column is x[i,j] ~ N(lambda[j]' phi[i], variance psi[j]), with phi ~ N(0, I).
                Missing cells drop no row. Without --constrain, the draws are aligned to a varimax rotation.""";
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--data examples/data/mtcars.csv --columns mpg,disp,hp,drat,wt,qsec --factors 2");
    }

    @Override
    public List<Option<?>> options() {
        List<Option<?>> options = new ArrayList<>(FactorAnalysis.OPTIONS);
        Collections.addAll(options, FactorAnalysis.SHAPE, FactorAnalysis.SCALE, FactorAnalysis.STD_VAR);
        return options;
    }

    @Override
    public List<PriorHelp> priors() {
        return List.of(new PriorHelp("lambda[COLUMN,K]", "normal(0,1), or as --l0 and --L0 give; normal only"));
    }

    @Override
    public Model build(Request request) {
        return new FactorAnalysis(request, new WideTable(request).mixed(List.of()), false)
                .build(FactorAnalysis.FACTANAL);
    }
}
