package io.mcmc.math.regression;

import io.mcmc.api.ModelProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A model that answers to the names of MCMCpack's functions. Its {@code build} calls {@link Alias#report}. */
public interface Aliased extends ModelProvider {
    List<Alias> replaces();

    @Override
    default List<String> aliases() {
        List<String> names = new ArrayList<>();
        for (Alias alias : replaces()) {
            names.add(alias.name());
        }
        return List.copyOf(names);
    }

    @Override
    default Optional<String> adviceOn(String option) {
        String argument = option.replace('.', '-');
        for (Alias alias : replaces()) {
            if (alias.advice().containsKey(argument)) {
                return Optional.of(alias.advice().get(argument));
            }
        }
        return adviceOnCommon(argument);
    }

    /** The arguments that several of MCMCpack's functions have, or that only steer a sampler. */
    private static Optional<String> adviceOnCommon(String argument) {
        if (argument.endsWith("-start")) {
            return Optional.of("The chains choose their own dispersed starts. Leave it out.");
        }
        if (argument.endsWith("-constraints")) {
            return Optional.of("Give each constraint with --constrain, as in --constrain 'NAME>0'.");
        }
        String advice =
                switch (argument.matches("(theta|alphabeta|delta[01])-(w|mp)") ? "tune" : argument) {
                    case "tune", "tdf", "mcmc-method", "rho-step", "interval-method", "random-perturb" ->
                        "The sampler tunes itself. Leave it out.";
                    case "verbose" -> "Progress shows on a terminal, unless --quiet is given. Leave it out.";
                    case "mc" -> "--draws sets the number of draws in each chain.";
                    case "marginal-likelihood" -> "Leave it out, and run 'mcmc evidence RUN' after the fit.";
                    case "store-item", "store-ability", "store-lambda" ->
                        "These draws are always stored. Leave it out.";
                    default -> "";
                };
        return advice.isEmpty() ? Optional.empty() : Optional.of(advice);
    }
}
