package io.mcmc.cli.command;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.cli.frame.Command;
import io.mcmc.cli.frame.Help;
import io.mcmc.cli.frame.Invocation;
import io.mcmc.cli.frame.Shared;
import io.mcmc.cli.frame.Status;
import io.mcmc.cli.text.DiagnosisText;
import io.mcmc.core.Diagnosis;
import io.mcmc.core.Source;
import java.util.List;

/** {@code mcmc diagnose}. */
public final class DiagnoseCommand implements Command {
    private static final Option<List<String>> ONLY =
            Option.repeated("only", "NAME", "A diagnostic to apply. Default: all that 'mcmc list' shows.");

    @Override
    public String name() {
        return "diagnose";
    }

    @Override
    public String description() {
        return "Apply every diagnostic, and give a verdict in plain words.";
    }

    @Override
    public String operands() {
        return "SOURCE...";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Shared.SELECT, Shared.DERIVE, ONLY, Shared.JSON);
    }

    @Override
    public String help(Invocation call) {
        return Help.of(this)
                .options("Options of the diagnostics", offered(call))
                .toString();
    }

    private static List<Option<?>> offered(Invocation call) {
        return Diagnosis.options(Diagnosis.diagnostics(call.mcmc().plugins(), List.of()));
    }

    @Override
    public Status run(Invocation call) {
        List<Option<?>> offered = offered(call);
        Options options = call.options(offered);
        List<Diagnostic> chosen =
                Diagnosis.diagnostics(call.mcmc().plugins(), options.find(ONLY).orElse(List.of()));
        Source source = call.source();
        Diagnosis diagnosis = Diagnosis.of(
                call.mcmc(),
                source,
                Invocation.selected(source, options),
                chosen,
                call.arguments().givenAmong(offered, true));
        boolean json = options.get(Shared.JSON);
        if (json) {
            call.console().json(DiagnosisText.json(diagnosis));
        } else {
            call.console()
                    .println(DiagnosisText.tables(diagnosis.tables()) + "\n"
                            + diagnosis.verdict().headline());
        }
        call.console().report(diagnosis.verdict().findings(), !json);
        return Status.ofVerdict(diagnosis.verdict().converged());
    }
}
