package example.siteerror;

import io.mcmc.api.ModelProvider.PriorHelp;
import io.mcmc.api.Prior;
import io.mcmc.api.Priors;
import io.mcmc.api.Quantity;
import io.mcmc.api.Support;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The priors of the four hyperparameters: the mean and sd of the log rates, and then of the log shapes. */
record Hyperpriors(List<Prior> priors) {
    static final int COUNT = 4;
    static final List<PriorHelp> DEFAULTS = List.of(
            new PriorHelp("mu_rate", "normal(-7,2)"),
            new PriorHelp("sd_rate", "normal(0,2)"),
            new PriorHelp("mu_shape", "normal(1,1.5)"),
            new PriorHelp("sd_shape", "gamma(2,2)"));

    static Hyperpriors of(Priors stated) {
        List<Prior> priors = new ArrayList<>();
        for (PriorHelp each : DEFAULTS) {
            Support support = priors.size() % 2 == 0 ? Support.REAL : Support.POSITIVE;
            priors.add(stated.get(each.name(), support, each.defaultPrior()));
        }
        return new Hyperpriors(List.copyOf(priors));
    }

    List<Quantity> quantities() {
        return IntStream.range(0, COUNT)
                .mapToObj(i ->
                        Quantity.within(DEFAULTS.get(i).name(), priors.get(i).support()))
                .toList();
    }

    double logDensity(double[] values) {
        double sum = 0;
        for (int i = 0; i < COUNT; i++) {
            sum += priors.get(i).logDensity(values[i]);
        }
        return sum;
    }

    /** The guesses, with the prior's median in place of any that it rules out. */
    double[] nearest(double... guesses) {
        return IntStream.range(0, COUNT)
                .mapToDouble(i -> priors.get(i).support().contains(guesses[i])
                        ? guesses[i]
                        : priors.get(i).quantile(0.5))
                .toArray();
    }
}
