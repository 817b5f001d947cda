package io.mcmc.cli.command;

import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.cli.frame.Command;
import io.mcmc.cli.frame.Invocation;
import io.mcmc.cli.frame.Shared;
import io.mcmc.cli.frame.Status;
import io.mcmc.cli.text.SummaryText;
import io.mcmc.core.Source;
import io.mcmc.core.store.GroupFolder;
import io.mcmc.diagnostics.Summary;
import java.util.List;

/** {@code mcmc summary}. Its verdict is on all the stored quantities, whichever are shown. */
public final class SummaryCommand implements Command {
    @Override
    public String name() {
        return "summary";
    }

    @Override
    public String description() {
        return "Print means, intervals and the verdict on convergence.";
    }

    @Override
    public String operands() {
        return "SOURCE...";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Shared.SELECT, Shared.DERIVE, Shared.JSON);
    }

    @Override
    public Status run(Invocation call) {
        Options options = call.options();
        if (call.arguments().operands().size() == 1 && GroupFolder.isAt(call.path())) {
            return new ShowingGroups(call.mcmc().openGroups(call.path()), options, call).whole();
        }
        Source source = call.source();
        boolean everything = !options.isGiven(Shared.SELECT);
        Summary summary = everything && !options.isGiven(Shared.DERIVE)
                ? source.summary()
                : Summary.of(Invocation.selected(source, options), call.mcmc().workers());
        return options.get(Shared.JSON)
                ? Showing.json(source, summary, everything, call.console())
                : Showing.text(source, SummaryText.whole(summary.quantities()), everything, call.console());
    }
}
