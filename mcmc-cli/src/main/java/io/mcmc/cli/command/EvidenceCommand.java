package io.mcmc.cli.command;

import io.mcmc.api.Evidence;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.cli.frame.Command;
import io.mcmc.cli.frame.Invocation;
import io.mcmc.cli.frame.Shared;
import io.mcmc.cli.frame.Status;
import io.mcmc.cli.text.TextTable;
import io.mcmc.core.Run;
import io.mcmc.core.text.Json;
import io.mcmc.diagnostics.text.Digits;
import java.util.List;
import java.util.Map;

/** {@code mcmc evidence}. */
public final class EvidenceCommand implements Command {
    private static final int DECIMALS = 4;

    @Override
    public String name() {
        return "evidence";
    }

    @Override
    public String description() {
        return "Work out a run's log marginal likelihood.";
    }

    @Override
    public String operands() {
        return "RUN";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Shared.JSON);
    }

    @Override
    public Status run(Invocation call) {
        Options options = call.options();
        Run run = call.mcmc().open(call.path());
        Evidence evidence = run.evidence();
        if (options.get(Shared.JSON)) {
            Map<String, Object> json = Json.object("log_marginal_likelihood", evidence.logMarginalLikelihood());
            json.putAll(Json.object("se", evidence.standardError(), "method", evidence.method()));
            evidence.conditional().forEach((choice, values) -> json.put("by_" + choice, values));
            call.console().json(json);
        } else {
            TextTable table = new TextTable(2)
                    .add("Log marginal likelihood", Digits.fixed(evidence.logMarginalLikelihood(), DECIMALS))
                    .add("Standard error", Digits.significant(evidence.standardError(), 2))
                    .add("Method", evidence.method());
            evidence.conditional()
                    .forEach((choice, values) -> values.forEach(
                            (value, log) -> table.add("Given " + choice + " = " + value, Digits.fixed(log, DECIMALS))));
            call.console().print(table.toString());
        }
        boolean converged = run.convergence().converged();
        if (!converged) {
            call.console().warn("The run has not converged, so this figure may be wrong.");
        }
        return Status.ofVerdict(converged);
    }
}
