package io.mcmc.stress;

import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * One data set, fitted at every seed.
 *
 * @param command repeats a fit, given its seed
 * @param disagreement between two fits that both converged, if there is any
 */
record Trial(
        String name, String kind, String model, String command, List<Attempt> attempts, Optional<String> disagreement) {
    private static final int SEEDS = 4;
    private static final Path FOLDER = Path.of("target", "sweep");

    /** The data follow from the kind's name and the number alone, so one trial can be repeated without the others. */
    static Trial of(Mcmc mcmc, String name, Kind kind, int number) {
        Problem problem =
                kind.simulator().apply(new SplittableRandom(((long) kind.name().hashCode() << 32) + number));
        Path data = FOLDER.resolve(name.replace('/', '-') + ".csv");
        try {
            Files.createDirectories(FOLDER);
            Files.writeString(data, problem.csv());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        List<Attempt> attempts = new ArrayList<>();
        List<Run> converged = new ArrayList<>();
        Optional<String> disagreement = Optional.empty();
        for (int seed = 1; seed <= SEEDS; seed++) {
            Attempt.Result result = Attempt.of(mcmc, problem, data, seed);
            attempts.add(result.attempt());
            if (result.run().isPresent()) {
                Run run = result.run().get();
                for (Run earlier : converged) {
                    disagreement = disagreement.or(() -> Agreement.difference(earlier, run)
                            .map(words -> "seeds " + earlier.seed() + " and " + run.seed() + ": " + words));
                }
                converged.add(run);
            }
        }
        return new Trial(name, kind.name(), problem.model(), command(problem, data), attempts, disagreement);
    }

    private static String command(Problem problem, Path data) {
        StringBuilder command = new StringBuilder("./mcmc fit " + problem.model());
        if (!problem.csv().isEmpty()) {
            command.append(" --data ").append(data);
        }
        for (int i = 0; i < problem.options().size(); i += 2) {
            command.append(
                    " --" + problem.options().get(i) + " '" + problem.options().get(i + 1) + "'");
        }
        return command.toString();
    }

    long count(int status) {
        return attempts.stream().filter(attempt -> attempt.status() == status).count();
    }
}
