package io.mcmc.models.popdyn;

import io.mcmc.api.Finding;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.api.Tool;
import io.mcmc.models.popdyn.common.Horizon;
import io.mcmc.models.popdyn.common.Projectable;
import io.mcmc.models.popdyn.common.Sample;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The {@code project} command, which carries a stored fit into the future without fitting it again. */
public final class ProjectTool implements Tool {
    private static final Option<String> RUN =
            Option.text("run", "RUN", "A stored run of surplus-production or population-growth.");

    @Override
    public String name() {
        return "project";
    }

    @Override
    public String description() {
        return "Project a fitted stock under constant catches, or a fitted population, with no refit";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(RUN, Horizon.CATCHES, Horizon.YEARS, Horizon.THRESHOLD);
    }

    @Override
    public Optional<Option<?>> operand() {
        return Optional.of(RUN);
    }

    @Override
    public Result run(Input input) {
        String run = input.options().get(RUN);
        Fitted fitted = input.open(Path.of(run));
        if (!(fitted.model() instanceof Projectable model)) {
            throw new InputException(run + " is not a run of surplus-production or population-growth, so it has no"
                    + " future to project.");
        }
        ResultTable table = model.project(new Sample(fitted.draws(), input.workers()), input.options(), input.random());
        List<Finding> findings = fitted.converged()
                ? List.of()
                : List.of(
                        new Finding(
                                Finding.Severity.FAILURE,
                                run
                                        + " has not converged, so this projection cannot be trusted. Extend it with 'mcmc resume'."));
        return new Result(List.of(table), findings).withFile(table);
    }
}
