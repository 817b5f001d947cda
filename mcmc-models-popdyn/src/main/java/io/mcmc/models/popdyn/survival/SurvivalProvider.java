package io.mcmc.models.popdyn.survival;

import io.mcmc.api.InputException;
import io.mcmc.api.Migratable;
import io.mcmc.api.Model;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Request;
import io.mcmc.api.Support;
import io.mcmc.models.popdyn.common.PriorReader;
import io.mcmc.models.popdyn.common.Unknown;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code cjs} model. */
public final class SurvivalProvider implements Migratable {
    private static final Option<String> PHI =
            Option.choice("phi", "What survival varies with.", Rate.FORMS).withDefault("constant");
    private static final Option<String> P =
            Option.choice("p", "What capture varies with.", Rate.FORMS).withDefault("constant");

    private static final String PRIOR = "beta(1,1)";
    private static final int MOST_PARAMETERS = 2000;

    @Override
    public String name() {
        return "cjs";
    }

    @Override
    public String description() {
        return "Cormack-Jolly-Seber survival from capture histories";
    }

    @Override
    public String help() {
        return """
                Apparent survival of marked animals in an open population, given each one's first capture.
                phi[t] is the probability of surviving from occasion t to t + 1, and p[t] that of being caught at t.
                A history has a 1 for each occasion on which the animal was caught, and a 0 for each other.""";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Histories.HISTORY, Histories.COUNT, Histories.GROUP, PHI, P);
    }

    @Override
    public List<PriorHelp> priors() {
        return List.of(
                new PriorHelp("phi, or one of its elements", PRIOR), new PriorHelp("p, or one of its elements", PRIOR));
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--data examples/data/ringing.csv --count birds --group sex --phi time --p group");
    }

    @Override
    public Map<String, List<String>> formerDefaults(StoredFit fit) {
        return fit.isGiven(Histories.COUNT) ? Map.of() : Map.of(Histories.COUNT.name(), List.of(Histories.NO_COUNT));
    }

    @Override
    public Model build(Request request) {
        Options options = request.options();
        Histories histories = new Histories(request, usesGroups(request));
        Rate survival = Rate.of("phi", options.get(PHI), histories, 1, 0);
        Rate capture = Rate.of("p", options.get(P), histories, 2, survival.size());
        int count = survival.size() + capture.size();
        if (count > MOST_PARAMETERS) {
            throw new InputException("--phi " + options.get(PHI) + " and --p " + options.get(P) + " have " + count
                    + " parameters here, and the limit is " + MOST_PARAMETERS
                    + ". Choose a simpler form, or fewer groups.");
        }
        if (survival.byTime() && capture.byTime()) {
            request.warn("With both rates varying by time, the data tell only the product of the last survival and the"
                    + " last capture, phi_p_last. The prior alone separates phi at occasion " + histories.intervals()
                    + " from p at " + (histories.intervals() + 1) + ".");
        }
        PriorReader priors = new PriorReader(request.priors());
        List<Unknown> unknowns = Stream.concat(survival.labels().stream(), capture.labels().stream())
                .map(label -> priors.get(label, Support.UNIT, PRIOR, 0.5))
                .toList();
        return new SurvivalModel(histories, survival, capture, unknowns, request.priorOnly());
    }

    private static boolean usesGroups(Request request) {
        Options options = request.options();
        Optional<Option<String>> user = Stream.of(PHI, P)
                .filter(rate -> Rate.usesGroups(options.get(rate)))
                .findFirst();
        if (user.isPresent() && !options.isGiven(Histories.GROUP)) {
            throw new InputException(
                    "--" + user.get().name() + " " + options.get(user.get()) + " needs --group COLUMN.");
        }
        if (user.isEmpty() && options.isGiven(Histories.GROUP)) {
            request.warn("The groups are pooled, since neither --phi nor --p is group or group*time.");
        }
        return user.isPresent();
    }
}
