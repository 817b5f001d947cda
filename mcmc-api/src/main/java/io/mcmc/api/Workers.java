package io.mcmc.api;

import java.util.function.IntConsumer;

/** The threads that a fit may use. Split work by the size of the job, never of the pool, so that results repeat. */
public interface Workers {
    /** Runs everything on the calling thread. */
    Workers SERIAL = (count, task) -> {
        for (int i = 0; i < count; i++) {
            task.accept(i);
        }
    };

    /** Runs the task for 0 to {@code count - 1}, waits for all, and rethrows the first failure. Calls may nest. */
    void forEach(int count, IntConsumer task);
}
