package io.mcmc.models.popdyn.surplus;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Prior;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.math.regression.Settings;
import io.mcmc.models.popdyn.common.PriorReader;
import io.mcmc.models.popdyn.common.Unknown;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the options and priors that give an assessment its form. */
final class AssumptionReader {
    static final Option<String> SHAPE = Option.text(
                    "shape",
                    "schaefer|fox|M|estimate",
                    "The production curve: Schaefer's (m = 2), Fox's (m = 1), Pella and Tomlinson's with a given m > 0,"
                            + " or theirs with m estimated.")
            .withDefault("schaefer");
    static final Option<String> RESILIENCE = Option.choice(
            "resilience",
            "The species' resilience, as FishBase gives it, in place of a prior for r.",
            List.of("high", "medium", "low", "very-low"));
    static final Option<Double> INITIAL_DEPLETION = Option.number(
                    "initial-depletion", "B/K in the first year, unless psi has a prior.")
            .withDefault("1");
    static final Option<String> PROCESS_ERROR = Option.choice(
                    "process-error",
                    "With none, the catches and the curve fix the biomass.",
                    List.of("lognormal", "none"))
            .withDefault("lognormal");
    static final Option<String> OBS_ERROR = Option.choice(
                    "obs-error", "An estimated sd for each index, or one for all.", List.of("separate", "shared"))
            .withDefault("separate");
    static final Option<String> CATCHABILITY = Option.choice(
                    "catchability",
                    "With concentrate, each q is set to its best fit. That needs --process-error none.",
                    List.of("estimate", "concentrate"))
            .withDefault("estimate");

    static final String SHAPE_PRIOR = "lognormal(0.4,0.4)";
    static final String PROCESS_PRIOR = "inv_gamma(4,0.01)";
    static final String OBSERVATION_PRIOR = "normal(0,0.3)";

    private static final double CAPACITY_IN_CATCHES = 8;

    /** MSY is proportional to r K, so below this r the same catches need a K that is larger in proportion. */
    private static final double SLOW_RATE = 1.25 / CAPACITY_IN_CATCHES;

    /** The low end of the lowest resilience. A vague prior can have a median far below any real rate. */
    private static final double SLOWEST_RATE = 0.015;

    private final Request request;
    private final Options options;
    private final PriorReader priors;

    AssumptionReader(Request request) {
        this.request = request;
        options = request.options();
        priors = new PriorReader(request.priors());
    }

    Assumptions read(Fishery fishery) {
        boolean processError = !options.get(PROCESS_ERROR).equals("none");
        boolean concentrated = options.get(CATCHABILITY).equals("concentrate");
        if (concentrated && processError) {
            throw new InputException("--catchability concentrate needs --process-error none.");
        }
        if (concentrated && !request.priorOnly()) {
            requireResiduals(fishery);
        }
        Unknown rate = rate();
        double capacity = CAPACITY_IN_CATCHES
                * fishery.largestCatch()
                * Math.max(1, SLOW_RATE / Math.max(SLOWEST_RATE, rate.priorQuantile(0.5)));
        return new Assumptions(
                rate,
                priors.get("K", Support.POSITIVE, PriorReader.lognormal(Math.log(capacity), 1), capacity),
                initialDepletion(),
                shape(),
                processError
                        ? Assumptions.Setting.of(priors.sdByVariance("sigma_proc", PROCESS_PRIOR, 0.08))
                        : Assumptions.Setting.at(0),
                observationSds(fishery),
                catchabilities(fishery, concentrated),
                concentrated);
    }

    /** A best-fitting q leaves two values one residual. The curve can make that 0, and the sd's posterior has a pole. */
    private void requireResiduals(Fishery fishery) {
        boolean shared = options.get(OBS_ERROR).equals("shared");
        List<Fishery.Index> bare = fishery.indices().stream()
                .filter(index -> index.times().length <= 2
                        && Arrays.stream(index.times()).anyMatch(t -> index.knownVariances()[t] == 0))
                .toList();
        if (!bare.isEmpty() && (!shared || bare.size() == fishery.indices().size())) {
            throw new InputException("Index '" + bare.get(0).name() + "' has so few values that its best-fitting q"
                    + " leaves nothing to measure its error by. Give --fixed-se, or drop --catchability concentrate.");
        }
    }

    private Unknown rate() {
        boolean stated = priors.stated("r", Support.POSITIVE).isPresent();
        Optional<String> resilience = options.find(RESILIENCE);
        if (stated && resilience.isPresent()) {
            throw new InputException("--resilience and --prior both give r a prior. Keep one.");
        }
        if (!stated && resilience.isEmpty()) {
            throw new InputException("r needs a prior, since a falling index cannot tell a small productive stock from"
                    + " a large slow one. Give --resilience high, medium, low or very-low, or a prior such as --prior"
                    + " 'r=lognormal(-1.2,0.5)'.");
        }
        return priors.get(
                "r",
                Support.POSITIVE,
                resilience.map(AssumptionReader::ofResilience).orElse(""),
                0.3);
    }

    /** The ranges of Froese, Demirel, Coro, Kleisner and Winker (2017). */
    private static String ofResilience(String resilience) {
        return switch (resilience) {
            case "high" -> spanning(0.6, 1.5);
            case "medium" -> spanning(0.2, 0.8);
            case "low" -> spanning(0.05, 0.5);
            default -> spanning(0.015, 0.1);
        };
    }

    /** The lognormal whose ends are 2 sds from its median. */
    private static String spanning(double low, double high) {
        return PriorReader.lognormal(Math.log(low * high) / 2, Math.log(high / low) / 4);
    }

    private Assumptions.Setting initialDepletion() {
        Optional<Prior> prior = priors.stated("psi", Support.POSITIVE);
        if (prior.isPresent()) {
            if (options.isGiven(INITIAL_DEPLETION)) {
                throw new InputException("--initial-depletion fixes psi, and --prior gives it a prior. Keep one.");
            }
            return Assumptions.Setting.of(new Unknown("psi", prior.get(), 0.8));
        }
        double fixed = options.get(INITIAL_DEPLETION);
        if (fixed <= 0) {
            throw new InputException("--initial-depletion is B/K in the first year, and must be above 0.");
        }
        request.note("The initial depletion psi is fixed at " + Settings.format(fixed)
                + (options.isGiven(INITIAL_DEPLETION)
                        ? "."
                        : ", an unfished stock. If it was fished before the first year, give --initial-depletion or a"
                                + " prior for psi."));
        return Assumptions.Setting.at(fixed);
    }

    private Assumptions.Setting shape() {
        String shape = options.get(SHAPE);
        return switch (shape) {
            case "schaefer" -> Assumptions.Setting.at(2);
            case "fox" -> Assumptions.Setting.at(1);
            case "estimate" -> Assumptions.Setting.of(priors.get("m", Support.POSITIVE, SHAPE_PRIOR, 1.5));
            default -> {
                double number = shape.matches("\\d{1,9}(\\.\\d*)?|\\.\\d+") ? Double.parseDouble(shape) : 0;
                if (number == 0) {
                    throw new InputException(
                            "--shape must be schaefer, fox, estimate or a number above 0, not '" + shape + "'.");
                }
                yield Assumptions.Setting.at(number);
            }
        };
    }

    private Map<String, Unknown> observationSds(Fishery fishery) {
        boolean shared = options.get(OBS_ERROR).equals("shared");
        Map<String, Unknown> byName = new HashMap<>();
        Map<String, Unknown> byIndex = new HashMap<>();
        for (Fishery.Index index : fishery.indices()) {
            String name = shared ? "sigma_obs" : "sigma_obs[" + index.name() + "]";
            byIndex.put(index.name(), byName.computeIfAbsent(name, sd -> priors.sd(sd, OBSERVATION_PRIOR, 0.2)));
        }
        return byIndex;
    }

    private Map<String, Prior> catchabilities(Fishery fishery, boolean concentrated) {
        Map<String, Prior> stated = new HashMap<>();
        for (Fishery.Index index : fishery.indices()) {
            Optional<Prior> prior = priors.stated(index.catchability(), Support.POSITIVE);
            if (prior.isPresent() && concentrated) {
                throw new InputException("--catchability concentrate takes no prior for q. Drop one of the two.");
            }
            prior.ifPresent(each -> stated.put(index.name(), each));
            if (prior.isEmpty() && !request.priorOnly()) {
                request.priors()
                        .record(
                                index.catchability(),
                                concentrated ? "none: set to its best fit" : "flat on log q",
                                false);
            }
        }
        return stated;
    }
}
