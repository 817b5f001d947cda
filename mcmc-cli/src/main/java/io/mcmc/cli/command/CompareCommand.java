package io.mcmc.cli.command;

import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.cli.frame.Command;
import io.mcmc.cli.frame.Invocation;
import io.mcmc.cli.frame.Shared;
import io.mcmc.cli.frame.Status;
import io.mcmc.core.Comparison;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import java.nio.file.Path;
import java.util.List;

/** {@code mcmc compare}. */
public final class CompareCommand implements Command {
    private static final Option<double[]> PRIOR_ODDS = Option.numbers(
            "prior-odds", "The prior probability of each run, or numbers in proportion. Default: equal.");

    @Override
    public String name() {
        return "compare";
    }

    @Override
    public String description() {
        return "Compare runs by Bayes factors, model probabilities, LOO and WAIC.";
    }

    @Override
    public String operands() {
        return "RUN RUN...";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(PRIOR_ODDS, Shared.JSON);
    }

    @Override
    public Status run(Invocation call) {
        Options options = call.options();
        Mcmc mcmc = call.mcmc();
        List<Run> runs = call.operands(1, Integer.MAX_VALUE).stream()
                .map(Path::of)
                .map(mcmc::open)
                .toList();
        Comparison comparison =
                options.isGiven(PRIOR_ODDS) ? Comparison.of(mcmc, runs, options.get(PRIOR_ODDS)) : mcmc.compare(runs);
        return Answer.show(comparison.result(), comparison.converged(), options, call.console());
    }
}
