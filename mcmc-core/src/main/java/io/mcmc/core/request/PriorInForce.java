package io.mcmc.core.request;

import io.mcmc.api.InputException;
import java.util.List;

/** A prior that a fit used, whether stated or by default. */
public record PriorInForce(String name, String description, boolean proper) {
    /** Refuses a purpose, such as "The marginal likelihood", that has no meaning under an improper prior. */
    public static void requireProper(List<PriorInForce> priors, String purpose) {
        for (PriorInForce prior : priors) {
            if (!prior.proper()) {
                throw new InputException(purpose + " needs proper priors, but the prior of " + prior.name() + " ("
                        + prior.description() + ") is improper. Fit with proper ones, such as --prior weak where"
                        + " the model has it.");
            }
        }
    }
}
