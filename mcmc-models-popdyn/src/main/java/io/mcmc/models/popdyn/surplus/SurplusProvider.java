package io.mcmc.models.popdyn.surplus;

import io.mcmc.api.InputException;
import io.mcmc.api.Migratable;
import io.mcmc.api.Model;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.models.popdyn.common.Horizon;
import io.mcmc.models.popdyn.common.Years;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code surplus-production} model. */
public final class SurplusProvider implements Migratable {
    private static final Option<Integer> RETRO = Option.integer(
                    "retro", "How many retrospective peels to fit, at most 20.")
            .withDefault("0");

    private static final int MOST_PEELS = 20;

    @Override
    public String name() {
        return "surplus-production";
    }

    @Override
    public String description() {
        return "Stock assessment from catches and abundance indices: Schaefer, Fox or Pella-Tomlinson";
    }

    @Override
    public String help() {
        return """
                A state-space surplus production model, for a table with one row a year. With P = B / K,
                  P[t+1] = (P[t] - r P[t] (P[t]^(m-1) - 1) / (m - 1) - catch[t] / K) x lognormal(0, sigma_proc)
                  index[j,t] = q[j] B[t] x lognormal(0, sqrt(known variance + sigma_obs[j]^2))
                It reports MSY, Bmsy and Fmsy, the trajectories of biomass and harvest rate, Kobe probabilities and
                residuals, and on request projections and retrospective peels.""";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(
                Years.COLUMN,
                FisheryReader.CATCH,
                FisheryReader.INDEX,
                FisheryReader.INDEX_SE,
                FisheryReader.FIXED_SE,
                AssumptionReader.RESILIENCE,
                AssumptionReader.SHAPE,
                AssumptionReader.INITIAL_DEPLETION,
                AssumptionReader.PROCESS_ERROR,
                AssumptionReader.OBS_ERROR,
                AssumptionReader.CATCHABILITY,
                Horizon.CATCHES,
                Horizon.YEARS,
                RETRO);
    }

    @Override
    public List<PriorHelp> priors() {
        return List.of(
                new PriorHelp("r", "required, unless --resilience is given"),
                new PriorHelp("K", "lognormal(log(the largest catch x max(8, 1.25 / the prior median of r)),1)"),
                new PriorHelp("q, q[INDEX]", "flat on log q"),
                new PriorHelp("psi", "fixed at --initial-depletion"),
                new PriorHelp("m", AssumptionReader.SHAPE_PRIOR + ", with --shape estimate"),
                new PriorHelp("sigma2_proc or sigma_proc", "sigma2_proc=" + AssumptionReader.PROCESS_PRIOR),
                new PriorHelp(
                        "sigma_obs or sigma2_obs, also by [INDEX]", "sigma_obs=" + AssumptionReader.OBSERVATION_PRIOR));
    }

    @Override
    public Optional<String> example() {
        return Optional.of(
                "--data examples/data/fishery.csv --index cpue,survey --index-se none,survey_se --resilience medium");
    }

    @Override
    public Map<String, List<String>> formerDefaults(StoredFit fit) {
        return Map.of("prior", fit.restated("K"));
    }

    @Override
    public Model build(Request request) {
        Fishery fishery = FisheryReader.read(request);
        Assumptions assumptions = new AssumptionReader(request).read(fishery);
        if (request.priorOnly()) {
            request.note("This is the prior given that the catches were there to take, which rules out small stocks.");
        }
        return new SurplusModel(
                request.priorOnly() ? Stock.unobserved(fishery, assumptions) : new Stock(fishery, assumptions),
                Projection.of(request.options(), fishery),
                peels(request, fishery));
    }

    private static int peels(Request request, Fishery fishery) {
        int peels = request.options().get(RETRO);
        if (peels < 0 || peels > MOST_PEELS) {
            throw new InputException("--retro must be from 0 to " + MOST_PEELS + ", not " + peels + ".");
        }
        if (peels > 0 && request.priorOnly()) {
            throw new InputException("--retro judges the fit to the indices, which --prior-only leaves out. Drop one.");
        }
        int most = fishery.years() - Fishery.FEWEST_YEARS;
        if (peels > most) {
            throw new InputException(
                    "--retro " + peels + " leaves fewer than " + Fishery.FEWEST_YEARS + " of the years "
                            + fishery.firstYear() + " to " + fishery.lastYear() + " in column '"
                            + request.options().get(Years.COLUMN) + "'. Use at most " + most + ".");
        }
        return peels;
    }
}
