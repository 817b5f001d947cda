package io.mcmc.models.regression.counted;

import io.mcmc.api.Model;
import io.mcmc.api.Request;
import io.mcmc.math.regression.Alias;
import io.mcmc.models.regression.base.RegressionProvider;
import java.util.Optional;

/** Probit regression. */
public final class ProbitProvider extends RegressionProvider {

    private static final Alias ALIAS = Alias.of("MCMCprobit")
            .refusing("Latent residuals are not stored. 'mcmc predict RUN' gives each row's chance.", "bayes-resid");

    public ProbitProvider() {
        super("probit", "Probit regression for a binary or binomial response", ALIAS);
    }

    @Override
    public String help() {
        return """
                The chance of a success is Phi(X b + offset). The response is 0 or 1, FALSE or TRUE, text with
                two levels (the second is success), or cbind(successes, failures).""";
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--data examples/data/birthwt.csv --formula 'low ~ age + lwt + smoke'");
    }

    @Override
    public Model build(Request request) {
        return Binomial.regression(request, design(request), Link.PROBIT);
    }
}
