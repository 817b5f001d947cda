package io.mcmc.models.changepoint;

import io.mcmc.api.Column;
import io.mcmc.api.Design;
import io.mcmc.api.DesignRules;
import io.mcmc.api.Migratable;
import io.mcmc.api.Model;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.math.regression.Alias;
import io.mcmc.math.regression.Aliased;
import io.mcmc.math.regression.Predictors;
import io.mcmc.math.regression.Responses;
import io.mcmc.math.regression.Settings;
import io.mcmc.math.regression.TimeOrder;
import io.mcmc.models.changepoint.model.BreakRange;
import io.mcmc.models.changepoint.model.ChangeModel;
import io.mcmc.models.changepoint.model.FixedBreaks;
import io.mcmc.models.changepoint.model.Regimes;
import io.mcmc.models.changepoint.model.Timeline;
import io.mcmc.sampling.breaks.BreakPrior;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the change-point providers share: a formula, a timeline and the prior on breaks. */
public abstract class ChangeProvider implements Aliased, Migratable {
    private final String name;
    private final String description;
    private final Alias alias;

    ChangeProvider(String name, String description, Alias alias) {
        this.name = name;
        this.description = description;
        this.alias = alias;
    }

    /** Reads the response and the regimes' prior, which is recorded. */
    abstract Regimes regimes(Request request, Predictors x, Column response);

    abstract List<Option<?>> ownOptions();

    /** A regime's likelihood and prior, in a few lines. */
    abstract String regimeHelp();

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final String description() {
        return description;
    }

    @Override
    public final List<Alias> replaces() {
        return List.of(alias);
    }

    @Override
    public final String help() {
        return "The rows, in time order, are cut by m breaks into regimes with parameters of their own.\n"
                + regimeHelp()
                + "\nbreak[j] is the first row of regime j + 1. --m LO..HI asks how many breaks there are.";
    }

    @Override
    public final List<Option<?>> options() {
        List<Option<?>> options = new ArrayList<>(List.of(Predictors.FORMULA));
        options.addAll(BreakOptions.OPTIONS);
        options.addAll(ownOptions());
        return options;
    }

    @Override
    public Map<String, List<String>> formerDefaults(StoredFit fit) {
        Map<String, List<String>> options = new HashMap<>(TimeOrder.UNCHECKED);
        if (ownOptions().contains(Coefficients.PRECISION)
                && !fit.isGiven(Coefficients.PRECISION)
                && !fit.options().getOrDefault("prior", List.of()).contains("weak")) {
            options.put("prior", List.of("weak"));
        }
        return options;
    }

    @Override
    public final Model build(Request request) {
        Timeline timeline = Timeline.read(request);
        Design design = request.design(
                request.options().get(Predictors.FORMULA), DesignRules.missing(DesignRules.Missing.LEAVE_GAP));
        List<BreakPrior> priors = BreakOptions.read(request, timeline.rows());
        Predictors x = Predictors.of(design);
        // The defaults are scaled by the data already, so asking for the weak preset is no mistake.
        request.priors().weak();
        Regimes regimes = regimes(request, x, Responses.single(design));
        request.note("Every regime has the same prior. Bayes factors depend on it, also where it is a default.");
        ChangeModel.Problem problem = new ChangeModel.Problem(timeline, x, regimes, priors, request.priorOnly());
        return BreakOptions.isRange(request.options()) ? new BreakRange(problem) : new FixedBreaks(problem);
    }

    static boolean hasCovariates(Predictors x) {
        return !x.design().hasIntercept() || x.names().size() > 1;
    }

    /** Records a prior of a family with two arguments. */
    static void record(Request request, String name, String family, double first, double second) {
        request.priors()
                .record(name, family + "(" + Settings.format(first) + "," + Settings.format(second) + ")", true);
    }
}
