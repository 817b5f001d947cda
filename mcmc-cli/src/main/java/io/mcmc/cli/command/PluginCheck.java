package io.mcmc.cli.command;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.InputException;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Plugin;
import io.mcmc.api.Proposal;
import io.mcmc.cli.frame.Invocation;
import io.mcmc.cli.frame.Shared;
import io.mcmc.cli.frame.Status;
import io.mcmc.cli.text.TextTable;
import io.mcmc.core.Fit;
import io.mcmc.core.plugin.Plugins;
import io.mcmc.core.request.Arguments;
import io.mcmc.core.request.FitOptions;
import io.mcmc.core.table.ReadOptions;
import io.mcmc.core.text.Json;
import io.mcmc.testkit.Calibration;
import io.mcmc.testkit.Check;
import io.mcmc.testkit.Conformance;
import io.mcmc.testkit.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** {@code mcmc plugin check}: the test kit's checks of every plugin at a path. */
record PluginCheck(Invocation call) {
    static final Option<String> MODEL = Option.text("model", "NAME", "Let check test this one plugin of several.");
    static final Option<Integer> TRIALS = FitOptions.count(
                    "trials", "How many simulated data sets check calibrates a model on; 0 for none.", 0, 100_000)
            .withDefault("200");

    private static final List<Option<?>> OURS = Shared.join(List.of(MODEL, TRIALS, Shared.JSON), Shared.EVERYWHERE);

    Status run(Plugins plugins) {
        Options options = Options.of(OURS, call.arguments().givenAmong(OURS, true));
        List<Plugin> chosen = new ArrayList<>();
        plugins.external().forEach(found -> chosen.add(found.plugin()));
        List<String> names = chosen.stream().map(Plugin::name).toList();
        for (String name : options.find(MODEL).stream().toList()) {
            if (!names.contains(name)) {
                throw InputException.unknown("There is no plugin '" + name + "' there", name, names);
            }
            chosen.removeIf(plugin -> !plugin.name().equals(name));
        }
        List<Option<?>> declared = new ArrayList<>(OURS);
        chosen.forEach(plugin -> declared.addAll(optionsOf(plugin)));
        call.arguments().check(declared);

        Map<String, Object> json = new LinkedHashMap<>();
        boolean failed = false;
        for (Plugin plugin : chosen) {
            Report report = check(plugin, call.arguments().givenAmong(optionsOf(plugin), true), options.get(TRIALS));
            failed |= !report.names(Check.Outcome.FAILED).isEmpty();
            json.put(
                    plugin.name(),
                    report.checks().stream().map(PluginCheck::json).toList());
            if (!options.get(Shared.JSON)) {
                TextTable table = new TextTable(4);
                report.checks().forEach(check -> table.add("", check.outcome().name(), check.name(), check.detail()));
                call.console().println(plugin.name() + "\n" + table);
            }
        }
        if (options.get(Shared.JSON)) {
            call.console().json(Json.object("passed", !failed, "plugins", json));
        } else {
            call.console().println(failed ? "Some checks failed." : "No check failed.");
        }
        return failed ? Status.FAULT : Status.DONE;
    }

    private static Map<String, Object> json(Check check) {
        return Json.object(
                "check",
                check.name(),
                "outcome",
                check.outcome().name().toLowerCase(Locale.ROOT),
                "detail",
                check.detail());
    }

    private static List<Option<?>> optionsOf(Plugin plugin) {
        List<Option<?>> ofFits = List.of(FitOptions.DATA, FitOptions.PRIOR, FitOptions.REFERENCE);
        return plugin instanceof ModelProvider
                ? Shared.join(plugin.options(), ofFits, ReadOptions.OPTIONS)
                : plugin.options();
    }

    private Report check(Plugin plugin, Map<String, List<String>> given, int trials) {
        List<Check> checks = new ArrayList<>(List.of(new Check("loading", Check.Outcome.PASSED, "")));
        if (plugin instanceof Proposal proposal) {
            checks.addAll(Conformance.check(proposal, given).checks());
        } else if (plugin instanceof Diagnostic diagnostic) {
            checks.addAll(Conformance.check(diagnostic, given).checks());
        } else if (plugin instanceof ModelProvider model) {
            Fit fit = fit(model, given);
            checks.addAll(Conformance.check(fit).checks());
            if (new Report(checks).passed()) {
                checks.addAll(Conformance.compareSamplers(fit).checks());
                checks.addAll(trials > 0 ? Calibration.check(fit, trials).checks() : List.of());
            }
        }
        return new Report(checks);
    }

    private Fit fit(ModelProvider model, Map<String, List<String>> given) {
        Fit fit = call.mcmc().fit(model);
        if (!given.isEmpty()) {
            return fit.options(given);
        }
        try {
            fit.options(Arguments.parse(Arguments.split(model.example().orElse("")), fit.declaredOptions())
                            .given())
                    .model();
            return fit;
        } catch (InputException unfit) {
            throw new InputException(
                    "To be checked, " + model.name() + " needs the options of a small fit, after the path. "
                            + (model.example().isPresent() ? "Its example fails here: " : "") + unfit.getMessage(),
                    unfit);
        }
    }
}
