package io.mcmc.models.popdyn.recruit;

import io.mcmc.api.Migratable;
import io.mcmc.api.Model;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.math.sample.Moments;
import io.mcmc.models.popdyn.common.PriorReader;
import io.mcmc.models.popdyn.common.Unknown;
import io.mcmc.models.popdyn.common.Years;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code stock-recruit} model. */
public final class RecruitProvider implements Migratable {
    private static final Option<String> FORM = Option.choice("form", "The curve.", List.of("ricker", "beverton-holt"))
            .withDefault("ricker");
    private static final Option<String> RESIDUALS = Option.choice(
                    "residuals",
                    "Independent, or correlated from year to year, which needs --year.",
                    List.of("iid", "ar1"))
            .withDefault("iid");
    private static final Option<String> POINTS = Option.choice(
                    "reference-points",
                    "From median or from mean recruitment. They assume that spawners and recruits share a unit and that"
                            + " fish spawn once; otherwise choose none.",
                    List.of("median", "mean", "none"))
            .withDefault("median");

    private static final String SIGMA_PRIOR = "normal(0,1)";
    private static final String RHO_PRIOR = "uniform(-0.9,0.9)";

    @Override
    public String name() {
        return "stock-recruit";
    }

    @Override
    public String description() {
        return "Ricker or Beverton-Holt recruitment, with reference points";
    }

    @Override
    public String help() {
        return """
                Recruits R against the spawners S that produced them, one row a brood year.
                  ricker          log R = log(alpha S) - beta S + e
                  beverton-holt   log R = log(alpha S) - log(1 + beta S) + e
                The residuals e are normal with sd sigma, or AR(1) with correlation rho and innovations of sd sigma.""";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Broods.SPAWNERS, Broods.RECRUITS, Years.COLUMN, FORM, RESIDUALS, POINTS);
    }

    @Override
    public List<PriorHelp> priors() {
        return List.of(
                new PriorHelp(
                        "alpha",
                        "lognormal(L,1.5) if ricker, lognormal(L + 1,2) if beverton-holt; L is the mean of log(R/S)"),
                new PriorHelp(
                        "beta",
                        "lognormal(-log(the largest S),1) if ricker, lognormal(1 - log(the largest S),2) if beverton-holt"),
                new PriorHelp("sigma or sigma2", "sigma=" + SIGMA_PRIOR),
                new PriorHelp("rho", RHO_PRIOR));
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--data examples/data/salmon.csv --form ricker --residuals ar1");
    }

    @Override
    public Map<String, List<String>> formerDefaults(StoredFit fit) {
        return Map.of(
                "prior",
                Stream.of("alpha", "beta")
                        .flatMap(name -> fit.restated(name).stream())
                        .toList());
    }

    @Override
    public Model build(Request request) {
        Options options = request.options();
        boolean correlated = options.get(RESIDUALS).equals("ar1");
        Broods broods = Broods.read(request, correlated);
        PriorReader priors = new PriorReader(request.priors());
        Curve curve = options.get(FORM).equals("ricker") ? Curve.RICKER : Curve.BEVERTON_HOLT;
        List<Unknown> unknowns = new ArrayList<>(List.of(
                curve.productivity(priors, Moments.mean(broods.logRatios())),
                curve.crowding(priors, broods.mostSpawners()),
                priors.sd("sigma", SIGMA_PRIOR, 0.5)));
        if (correlated) {
            unknowns.add(priors.get("rho", new Support(-1, 1), RHO_PRIOR, 0));
        }
        Recruitment recruitment = new Recruitment(broods, curve, correlated);
        RecruitModel.ReferencePoints points =
                RecruitModel.ReferencePoints.valueOf(options.get(POINTS).toUpperCase(Locale.ROOT));
        return correlated
                ? new RecruitModel(recruitment, unknowns, points, request.priorOnly())
                : new RecruitModel.Independent(recruitment, unknowns, points, request.priorOnly());
    }
}
