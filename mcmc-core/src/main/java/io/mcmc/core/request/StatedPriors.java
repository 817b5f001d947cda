package io.mcmc.core.request;

import io.mcmc.api.InputException;
import io.mcmc.api.Prior;
import io.mcmc.api.Priors;
import io.mcmc.api.Support;
import io.mcmc.math.prior.PriorFamilies;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The values of {@code --prior}, and the account of which of them a model asked for. */
final class StatedPriors implements Priors {
    private static final String WEAK = "weak";

    private final Map<String, String> stated = new LinkedHashMap<>();
    private final Set<String> asked = new LinkedHashSet<>();
    private final Map<String, PriorInForce> inForce = new LinkedHashMap<>();
    private final boolean weak;
    private boolean askedWeak;

    StatedPriors(List<String> values) {
        weak = values.contains(WEAK);
        for (String value : values) {
            if (!value.equals(WEAK)) {
                add(value);
            }
        }
    }

    private void add(String value) {
        // A name may itself hold the sign, as I(x == 1) does.
        int sign = value.lastIndexOf('=');
        if (sign <= 0) {
            throw new InputException("--prior needs NAME=family(a,b), such as 'sigma=exponential(1)', or the word"
                    + " weak, not '" + value + "'.");
        }
        String name = value.substring(0, sign).strip();
        if (stated.put(name, value.substring(sign + 1).strip()) != null) {
            throw new InputException("--prior gives '" + name + "' two priors. Keep one.");
        }
    }

    @Override
    public Optional<Prior> stated(String name, Support support) {
        asked.add(name);
        String text = stated.get(name);
        return text == null ? Optional.empty() : Optional.of(adopt(name, text, support));
    }

    @Override
    public Prior get(String name, Support support, String defaultPrior) {
        asked.add(name);
        return adopt(name, stated.getOrDefault(name, defaultPrior), support);
    }

    private Prior adopt(String name, String text, Support support) {
        try {
            Prior prior = PriorFamilies.parse(text, support);
            record(name, prior.toString(), true);
            return prior;
        } catch (InputException unfit) {
            throw new InputException("The prior of " + name + ": " + unfit.getMessage(), unfit);
        }
    }

    @Override
    public double[] replay(String key, double... numbers) {
        return numbers;
    }

    @Override
    public boolean weak() {
        askedWeak = true;
        return weak;
    }

    @Override
    public void record(String name, String description, boolean proper) {
        inForce.put(name, new PriorInForce(name, description, proper));
    }

    List<PriorInForce> inForce() {
        return List.copyOf(inForce.values());
    }

    void refuseUnused(String model) {
        if (weak && !askedWeak) {
            throw new InputException(model + " has no --prior weak. 'mcmc fit " + model + " --help' lists its priors.");
        }
        for (String name : stated.keySet()) {
            if (!asked.contains(name)) {
                throw InputException.unknown(model + " takes no prior for '" + name + "'", name, asked);
            }
        }
    }
}
