package io.mcmc.stress;

import io.mcmc.api.InputException;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.core.chain.Monitor;
import io.mcmc.diagnostics.Convergence;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Optional;

/**
 * One fit of a problem, on one thread.
 *
 * @param status as the command line would exit
 * @param seconds of that thread's processor time, which other work on the machine hardly changes
 * @param reason why the status is not 0
 */
record Attempt(int status, double seconds, String reason) {
    static final int CONVERGED = 0;
    static final int CRASHED = 1;
    static final int REFUSED = 2;
    static final int NOT_CONVERGED = 3;

    private static final double MOST_SECONDS = 40;

    /** An attempt, and its run if it converged. */
    record Result(Attempt attempt, Optional<Run> run) {}

    static Result of(Mcmc mcmc, Problem problem, Path data, long seed) {
        double start = clock();
        Monitor deadline = new Monitor() {
            @Override
            public void progress(String stage, double share) {}

            @Override
            public boolean stopRequested() {
                return clock() - start > MOST_SECONDS;
            }
        };
        try {
            Fit fit = mcmc.withThreads(1).withMonitor(deadline).fit(problem.model());
            for (int i = 0; i < problem.options().size(); i += 2) {
                fit.option(problem.options().get(i), problem.options().get(i + 1));
            }
            Run run =
                    (problem.csv().isEmpty() ? fit : fit.data(data)).seed(seed).run();
            Convergence verdict = run.convergence();
            return verdict.converged()
                    ? new Result(new Attempt(CONVERGED, clock() - start, ""), Optional.of(run))
                    : failed(NOT_CONVERGED, start, verdict.findings().get(0).message());
        } catch (InputException refusal) {
            return failed(REFUSED, start, String.valueOf(refusal.getMessage()));
        } catch (RuntimeException crash) {
            return failed(CRASHED, start, crash.toString());
        }
    }

    private static Result failed(int status, double start, String reason) {
        return new Result(new Attempt(status, clock() - start, reason), Optional.empty());
    }

    private static double clock() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
    }
}
