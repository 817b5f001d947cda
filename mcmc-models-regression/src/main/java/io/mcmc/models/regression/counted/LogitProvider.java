package io.mcmc.models.regression.counted;

import io.mcmc.api.Migratable;
import io.mcmc.api.Model;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import io.mcmc.math.regression.Alias;
import io.mcmc.models.regression.base.RegressionProvider;
import io.mcmc.models.regression.multilevel.GroupPriors;
import io.mcmc.models.regression.multilevel.MultilevelAliases;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Logistic regression. */
public final class LogitProvider extends RegressionProvider implements Migratable {

    private static final Alias ALIAS = Alias.of("MCMClogit")
            .refusing(
                    "State each prior with --prior 'NAME=family(a,b)', or write the whole posterior for the model density.",
                    "user-prior-density",
                    "logfun");

    public LogitProvider() {
        super("logit", "Logistic regression for a binary or binomial response", ALIAS, MultilevelAliases.LOGIT);
    }

    @Override
    public String help() {
        return """
                The log odds of a success are X b + offset. The response is 0 or 1, FALSE or TRUE, text with
                two levels (the second is success), or cbind(successes, failures). Terms such as (1 + x | g)
                give each level of g its own normal effects.""";
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--data examples/data/birthwt.csv --formula 'low ~ age + lwt + smoke'");
    }

    @Override
    protected List<Option<?>> ownOptions() {
        return GroupPriors.OPTIONS;
    }

    @Override
    protected List<PriorHelp> ownPriors() {
        return GroupPriors.HELP;
    }

    @Override
    public Map<String, List<String>> formerDefaults(StoredFit fit) {
        return GroupPriors.formerDefaults(fit);
    }

    @Override
    public Model build(Request request) {
        return Binomial.regression(request, design(request), Link.LOGIT);
    }
}
