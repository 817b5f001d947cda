package io.mcmc.models.regression.counted;

import io.mcmc.api.Model;
import io.mcmc.api.Request;
import io.mcmc.models.regression.base.RegressionProvider;
import java.util.Optional;

/** Logistic regression. */
public final class LogitProvider extends RegressionProvider {
    public LogitProvider() {
        super("logit", "Logistic regression for a binary or binomial response", "MCMClogit");
    }

    @Override
    public String help() {
        return """
                The log odds of a success are X b + offset. The response is 0 or 1, FALSE or TRUE, text with
                two levels (the second is success), or cbind(successes, failures).""";
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--data examples/data/birthwt.csv --formula 'low ~ age + lwt + smoke'");
    }

    @Override
    public Model build(Request request) {
        return Binomial.regression(request, design(request), Link.LOGIT);
    }
}
