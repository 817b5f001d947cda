package io.mcmc.models.popdyn.common;

import io.mcmc.api.InputException;
import io.mcmc.api.Prior;
import io.mcmc.api.Priors;
import io.mcmc.api.Support;
import java.util.Locale;
import java.util.Optional;

/** Finds the prior in force for a parameter: that of its element, else that of its bare name, else the default. */
public record PriorReader(Priors priors) {

    /** A lognormal as users would type it, for defaults that are scaled by the data. */
    public static String lognormal(double meanLog, double sdLog) {
        return String.format(Locale.ROOT, "lognormal(%.6f,%.6f)", meanLog, sdLog);
    }

    /** The prior stated for an element, such as {@code q[cpue]}, or for all the elements of its name. */
    public Optional<Prior> stated(String name, Support support) {
        Optional<Prior> ofAll = priors.stated(bare(name), support);
        return priors.stated(name, support).or(() -> ofAll);
    }

    public Unknown get(String name, Support support, String defaultPrior, double guess) {
        return new Unknown(
                name, stated(name, support).orElseGet(() -> priors.get(bare(name), support, defaultPrior)), guess);
    }

    /** An sd whose default prior is on the sd itself. */
    public Unknown sd(String name, String defaultPrior, double guess) {
        return statedSd(name, guess)
                .orElseGet(() -> new Unknown(name, priors.get(bare(name), Support.POSITIVE, defaultPrior), guess));
    }

    /** An sd whose default prior is on its square. */
    public Unknown sdByVariance(String name, String defaultPrior, double guess) {
        String variance = Unknown.varianceName(bare(name));
        return statedSd(name, guess)
                .orElseGet(() -> new Unknown(name, priors.get(variance, Support.POSITIVE, defaultPrior), true, guess));
    }

    /** An sd, if a prior is stated for it or for its square. */
    public Optional<Unknown> statedSd(String name, double guess) {
        Optional<Unknown> ofAll = either(bare(name), name, guess);
        return either(name, name, guess).or(() -> ofAll);
    }

    private Optional<Unknown> either(String sd, String name, double guess) {
        String variance = Unknown.varianceName(sd);
        Optional<Prior> onSd = priors.stated(sd, Support.POSITIVE);
        Optional<Prior> onVariance = priors.stated(variance, Support.POSITIVE);
        if (onSd.isPresent() && onVariance.isPresent()) {
            throw new InputException(
                    "--prior is given for both " + sd + " and its square, " + variance + ". Keep one of them.");
        }
        return onSd.or(() -> onVariance).map(prior -> new Unknown(name, prior, onVariance.isPresent(), guess));
    }

    private static String bare(String name) {
        int bracket = name.indexOf('[');
        return bracket < 0 ? name : name.substring(0, bracket);
    }
}
