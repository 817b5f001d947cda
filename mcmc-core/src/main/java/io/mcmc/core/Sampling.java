package io.mcmc.core;

import io.mcmc.api.Blaming;
import io.mcmc.api.InputException;
import io.mcmc.api.Options;
import io.mcmc.api.Quantity;
import io.mcmc.api.Sampler;
import io.mcmc.api.Table;
import io.mcmc.core.chain.Plan;
import io.mcmc.core.chain.Runner;
import io.mcmc.core.request.BuiltModel;
import io.mcmc.core.store.Checkpoint;
import io.mcmc.core.store.MemoryStore;
import io.mcmc.core.store.RunFolder;
import io.mcmc.core.store.RunLock;
import io.mcmc.core.store.RunRecord;
import io.mcmc.core.store.RunStore;
import io.mcmc.core.store.TableFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Joins a model, its sampler and a store, for a new run or a stored one. */
final class Sampling {
    private Sampling() {}

    /** The store is touched only once the model and sampler stand, so that a refusal leaves an earlier run alone. */
    static Run start(
            Mcmc mcmc,
            Recipe recipe,
            Plan plan,
            Optional<Table> table,
            Map<String, Table> sideTables,
            Optional<Destination> destination) {
        mcmc.monitor().progress("Preparing", Double.NaN);
        BuiltModel built = recipe.build(table, sideTables, mcmc.workers());
        RunRecord record = recipe.record(built);
        Checkpoint start =
                Checkpoint.start(plan.limited(plan.goal(), record.quantities().size()), List.of());
        Runner.Job job = job(mcmc, recipe, plan, built);
        if (destination.isEmpty()) {
            return sample(mcmc, job, record, new MemoryStore(built.columns(), built.sideTables()), start);
        }
        try (RunLock lock = destination.get().lock()) {
            RunFolder folder = RunFolder.create(lock, record, built.columns(), built.sideTables(), start);
            mcmc.monitor().storing(lock.folder());
            Run run;
            try {
                run = sample(mcmc, job, record, folder, start);
            } catch (InputException refused) {
                if (folder.checkpoint().iterations() == 0) {
                    lock.discard();
                }
                throw refused;
            }
            return withFiles(run, lock);
        }
    }

    static Run resume(Mcmc mcmc, Path path, Options stopping, boolean newGoal) {
        RunFolder folder = RunFolder.open(path);
        RunRecord record = folder.record();
        try (RunLock lock = RunLock.acquire(path)) {
            Checkpoint state = folder.checkpoint();
            if (state.finished() && !newGoal) {
                return withFiles(new Run(mcmc, record, folder, state), lock);
            }
            if (newGoal) {
                Plan plan = Plan.of(Recipe.of(mcmc.plugins(), record).options());
                state = state.towards(plan.limited(
                        Plan.extend(state, stopping), record.quantities().size()));
            }
            return withFiles(proceed(mcmc, record, folder, state), lock);
        }
    }

    /** Builds a run's model and sampler again, and goes on from a state. */
    static Run proceed(Mcmc mcmc, RunRecord record, RunStore store, Checkpoint state) {
        Recipe recipe = Recipe.of(mcmc.plugins(), record);
        recipe.requireSameBuild(record, store instanceof RunFolder folder ? folder.path() : "RUN");
        mcmc.monitor().progress("Preparing", Double.NaN);
        Runner.Job job = job(mcmc, recipe, Plan.of(recipe.options()), rebuild(mcmc, recipe, record, store));
        store.save(state);
        if (store instanceof RunFolder folder) {
            mcmc.monitor().storing(folder.path());
        }
        return sample(mcmc, job, record, store, state);
    }

    static BuiltModel rebuild(Mcmc mcmc, Recipe recipe, RunRecord record, RunStore store) {
        BuiltModel built = recipe.build(store.columns(), store.sideTables(), mcmc.workers());
        if (!outputs(built.quantities()).equals(outputs(record.quantities()))) {
            throw new InputException(record.model() + " no longer has the outputs that the run holds. Fit it again.");
        }
        if (record.format() == RunRecord.FORMAT
                && !record.build().equals(recipe.build())
                && !built.priors().equals(record.priors())) {
            throw new InputException(
                    "This build of " + record.model() + " cannot give the run the priors that it recorded."
                            + " Use mcmc " + record.build() + ", or fit again.");
        }
        return built;
    }

    /** How a quantity is judged may change between releases, and has no effect on its draws. */
    private static List<Quantity> outputs(List<Quantity> quantities) {
        return quantities.stream()
                .map(each -> Quantity.within(each.name(), each.support()))
                .toList();
    }

    private static Runner.Job job(Mcmc mcmc, Recipe recipe, Plan plan, BuiltModel built) {
        Sampler sampler;
        try {
            sampler = recipe.sampler(built.model(), plan.context(mcmc.workers()), mcmc.plugins());
        } catch (InputException refused) {
            boolean noStart = String.valueOf(refused.getMessage()).contains("starting points");
            Optional<String> cause =
                    noStart && built.model() instanceof Blaming model ? model.whyNoStart() : Optional.empty();
            throw cause.isEmpty()
                    ? refused
                    : new InputException(
                            "The density is zero or undefined at every start tried. " + cause.get(), refused);
        }
        return new Runner.Job(built.model(), built.quantities(), sampler, plan, recipe.build());
    }

    private static Run sample(Mcmc mcmc, Runner.Job job, RunRecord record, RunStore store, Checkpoint from) {
        Runner.Outcome outcome = new Runner(job, store, from, mcmc.workers(), mcmc.monitor()).run();
        return new Run(mcmc, record, store, outcome.state()).knowing(job.model(), outcome.summary());
    }

    static Run withFiles(Run run, RunLock lock) {
        if (run.isFinished() && !run.isPart()) {
            TableFiles.write(lock, run.tables().files());
        }
        return run;
    }
}
