package io.mcmc.cli.command;

import io.mcmc.api.InputException;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Proposal;
import io.mcmc.cli.frame.Command;
import io.mcmc.cli.frame.Console;
import io.mcmc.cli.frame.Help;
import io.mcmc.cli.frame.Invocation;
import io.mcmc.cli.frame.Shared;
import io.mcmc.cli.frame.Status;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.request.Arguments;
import io.mcmc.core.request.Config;
import io.mcmc.core.request.FitOptions;
import io.mcmc.core.store.RunFolder;
import io.mcmc.core.store.RunRecord;
import io.mcmc.core.table.ReadOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** {@code mcmc fit}. */
public final class FitCommand implements Command {
    private static final Option<String> CONFIG = Option.text(
            "config", "FILE", "The model and options in JSON or YAML, or a stored run to repeat. Typed options win.");
    private static final List<Option<?>> OWN = List.of(Shared.OUT_FOLDER, Shared.FORCE, CONFIG, Shared.JSON);

    /** The options that leave the posterior as it is, so that a repeated run keeps its defaults. */
    private static final List<Option<?>> SAME_POSTERIOR = Shared.join(
            OWN,
            Shared.EVERYWHERE,
            FitOptions.STOPPING,
            List.of(
                    FitOptions.SEED,
                    FitOptions.CHAINS,
                    FitOptions.CHAIN_IDS,
                    FitOptions.WARMUP,
                    FitOptions.THIN,
                    FitOptions.SAMPLER));

    @Override
    public String name() {
        return "fit";
    }

    @Override
    public String description() {
        return "Sample a model's posterior, print its summary and store the run.";
    }

    @Override
    public String operands() {
        return "MODEL";
    }

    @Override
    public List<Option<?>> options() {
        return Shared.join(FitOptions.OPTIONS, OWN, ReadOptions.OPTIONS);
    }

    @Override
    public Status run(Invocation call) {
        Map<String, List<String>> given = new LinkedHashMap<>();
        for (Map.Entry<String, List<String>> typed : call.arguments().given().entrySet()) {
            given.putIfAbsent(FitOptions.canonical(typed.getKey()), new ArrayList<>());
            Objects.requireNonNull(given.get(FitOptions.canonical(typed.getKey())))
                    .addAll(typed.getValue());
        }
        List<String> files = given.getOrDefault(CONFIG.name(), List.of());
        Config config = files.isEmpty()
                ? new Config(Optional.empty(), Map.of(), Optional.empty())
                : Config.read(Path.of(files.get(0)));
        List<String> operands = call.arguments().operands();
        if (operands.isEmpty() && config.model().isEmpty()) {
            throw new InputException("Name a model, as in 'mcmc fit MODEL --data FILE'. 'mcmc list' shows them all.");
        }
        String model = operands.isEmpty() ? config.model().get() : operands.get(0);
        Arguments all = new Arguments(
                operands, config.overriddenBy(given), call.arguments().unfinished());
        List<Option<?>> ours = Shared.join(OWN, Shared.EVERYWHERE);
        Map<String, List<String>> forFit = all.givenAmong(ours, false);
        Options options =
                all.check(Shared.join(call.mcmc().fit(model).options(forFit).declaredOptions(), ours));
        call.operands(0, 1);
        if (options.get(Shared.QUIET)) {
            call.console().hideProgress();
        }

        Mcmc mcmc =
                options.isGiven(Shared.THREADS) ? call.mcmc().withThreads(options.get(Shared.THREADS)) : call.mcmc();
        Fit fit = mcmc.fit(model).options(forFit).out(Invocation.destination(options, model));
        if (config.run().isPresent()) {
            replay(config.run().get(), fit, model, given.keySet(), call.console());
        }
        if (options.isGiven(FitOptions.BY)) {
            return new ShowingGroups(fit.runGroups(), options, call).afterSampling();
        }
        return Showing.afterSampling(fit.run(), options, call.console());
    }

    /** Gives a fit what a run stored, except where the user has typed something else. */
    private static void replay(Path run, Fit fit, String model, Set<String> typed, Console console) {
        RunRecord record = RunFolder.recordIn(run);
        if (!typed.contains(FitOptions.DATA.name())) {
            RunFolder.columnsIn(run).ifPresent(fit::data);
        }
        Set<String> replayed = new HashSet<>(record.options().keySet());
        replayed.removeAll(typed);
        RunFolder.sideTablesIn(run, replayed).forEach(fit::table);
        if (!model.equals(record.model())) {
            return;
        }
        if (typed.stream().allMatch(name -> FitOptions.isAmong(SAME_POSTERIOR, name))) {
            fit.defaultsOf(record);
        }
        fit.differenceFrom(record).ifPresent(words -> console.warn(words + " The draws may differ."));
    }

    @Override
    public String help(Invocation call) {
        if (call.arguments().operands().isEmpty()) {
            return Help.of(this)
                    .text("Models", "  'mcmc list' shows them, and 'mcmc fit MODEL --help' explains one.")
                    .toString();
        }
        String name = call.arguments().operands().get(0);
        ModelProvider model = call.mcmc().plugins().model(name).plugin();
        Map<String, String> priors = new LinkedHashMap<>();
        model.priors().forEach(prior -> priors.put(prior.name(), prior.defaultPrior()));
        Help help = new Help("fit " + name, model.help())
                .options("Options of this model", model.options())
                .table("Priors, and their defaults", priors);
        for (String sampler : call.arguments().given().getOrDefault(FitOptions.SAMPLER.name(), List.of())) {
            call.mcmc()
                    .plugins()
                    .find(Proposal.class, sampler)
                    .ifPresent(found ->
                            help.options("Options of " + sampler, found.plugin().options()));
        }
        help.options("Options of every fit", Shared.join(options(), Shared.EVERYWHERE));
        if (!model.aliases().isEmpty()) {
            help.text("Other names", "  " + String.join(", ", model.aliases()));
        }
        model.example().ifPresent(example -> help.text("Example", "  mcmc fit " + model.name() + " " + example));
        return help.toString();
    }
}
