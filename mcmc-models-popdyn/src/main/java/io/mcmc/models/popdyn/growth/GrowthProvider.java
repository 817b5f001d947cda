package io.mcmc.models.popdyn.growth;

import io.mcmc.api.InputException;
import io.mcmc.api.Migratable;
import io.mcmc.api.Model;
import io.mcmc.api.Option;
import io.mcmc.api.Prior;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.math.sample.Moments;
import io.mcmc.models.popdyn.common.Horizon;
import io.mcmc.models.popdyn.common.PriorReader;
import io.mcmc.models.popdyn.common.Unknown;
import io.mcmc.models.popdyn.common.Years;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The {@code population-growth} model. */
public final class GrowthProvider implements Migratable {
    private static final Option<String> FORM = Option.choice(
                    "form", "How growth depends on abundance.", List.of("exponential", "gompertz", "ricker"))
            .withDefault("exponential");

    private static final String SD_PRIOR = "gamma(2,5)";
    private static final double GUESSED_SD = 0.2;

    /** Of log K. A population that recovers from a few percent of K stays far below it for decades. */
    private static final double CAPACITY_SD = 2;

    @Override
    public String name() {
        return "population-growth";
    }

    @Override
    public String description() {
        return "Exponential, Gompertz or Ricker growth from yearly counts, with the risk of quasi-extinction";
    }

    @Override
    public String help() {
        return """
                A state-space model of yearly counts, which may have gaps. With x = log N,
                  x[t+1] ~ normal(x[t] + G, sigma_proc)
                where G is r (exponential), r (log K - x[t]) (gompertz) or r (1 - N[t] / K) (ricker).
                A count is lognormal about N[t] with sd sigma_obs, or Poisson.""";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Years.COLUMN, Census.COUNT, FORM, Census.OBSERVATION, Horizon.YEARS, Horizon.THRESHOLD);
    }

    @Override
    public List<PriorHelp> priors() {
        return List.of(
                new PriorHelp("r", "normal(0,0.5) if exponential, uniform(0,2) if gompertz, lognormal(-1,1) if ricker"),
                new PriorHelp("K", "lognormal(the mean log positive count,2)"),
                new PriorHelp("N1", "lognormal(log(the first positive count),2); must be lognormal"),
                new PriorHelp("sigma_proc or sigma2_proc", "sigma_proc=" + SD_PRIOR),
                new PriorHelp("sigma_obs or sigma2_obs", "sigma_obs=" + SD_PRIOR));
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--data examples/data/colony.csv --form gompertz --project-years 20 --threshold 50");
    }

    @Override
    public Map<String, List<String>> formerDefaults(StoredFit fit) {
        return Map.of("prior", fit.restated("K"));
    }

    @Override
    public Model build(Request request) {
        Census census = Census.read(request);
        Law law = Law.valueOf(request.options().get(FORM).toUpperCase(Locale.ROOT));
        PriorReader priors = new PriorReader(request.priors());
        double[] logs = census.positiveLogs();
        List<Unknown> unknowns = new ArrayList<>(List.of(law.rate(priors)));
        if (law.hasCapacity()) {
            double meanLog = Moments.mean(logs);
            unknowns.add(
                    priors.get("K", Support.POSITIVE, PriorReader.lognormal(meanLog, CAPACITY_SD), Math.exp(meanLog)));
        }
        unknowns.add(priors.sd("sigma_proc", SD_PRIOR, GUESSED_SD));
        if (!census.poisson()) {
            unknowns.add(priors.sd("sigma_obs", SD_PRIOR, GUESSED_SD));
        } else if (priors.statedSd("sigma_obs", GUESSED_SD).isPresent()) {
            throw new InputException(
                    "--observation poisson has no sigma_obs. Drop its prior, or use lognormal errors.");
        }
        Prior first = request.priors().get("N1", Support.POSITIVE, PriorReader.lognormal(logs[0], 2));
        if (!first.family().equals("lognormal")) {
            throw new InputException("The prior of N1 must be lognormal(meanlog,sdlog), not " + first + ".");
        }
        Growth growth = new Growth(
                request.priorOnly() ? census.uncounted() : census,
                law,
                unknowns,
                first.arguments().get(0),
                first.arguments().get(1));
        return new GrowthModel(growth, Forecast.of(request.options(), growth));
    }
}
