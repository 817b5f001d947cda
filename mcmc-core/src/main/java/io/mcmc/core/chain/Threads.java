package io.mcmc.core.chain;

import io.mcmc.api.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Workers that need no closing: the caller works too, and is helped by short-lived threads while fewer than the limit
 * are busy. Nested calls share that limit. An interrupt of the caller reaches its helpers, and no further task is started.
 */
public final class Threads implements Workers {
    private final Semaphore idle;

    public Threads(int limit) {
        idle = new Semaphore(limit - 1);
    }

    /** Throws a {@link CancellationException} if this thread is interrupted, which it stays. */
    static void requireUninterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("The thread was interrupted");
        }
    }

    @Override
    public void forEach(int count, IntConsumer task) {
        Job job = new Job(count, task);
        job.work();
        job.await();
    }

    private final class Job implements Runnable {
        private final int count;
        private final IntConsumer task;
        private final AtomicInteger next = new AtomicInteger();
        private final List<Thread> recruited = new ArrayList<>();
        private int helpers;
        private boolean lentPlace;
        private int failedAt = Integer.MAX_VALUE;
        private @Nullable Throwable failure;

        Job(int count, IntConsumer task) {
            this.count = count;
            this.task = task;
        }

        void work() {
            for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
                try {
                    requireUninterrupted();
                    if (index + 1 < count && idle.tryAcquire()) {
                        recruit();
                    }
                    task.accept(index);
                } catch (Throwable thrown) {
                    fail(index, thrown);
                }
            }
        }

        private synchronized void recruit() {
            Thread helper = new Thread(this, "mcmc-worker");
            helper.setDaemon(true);
            helper.start();
            recruited.add(helper);
            helpers++;
        }

        @Override
        public void run() {
            work();
            synchronized (this) {
                helpers--;
                if (helpers == 0 && lentPlace) {
                    notifyAll();
                } else {
                    idle.release();
                }
            }
        }

        /** Keeps the failure of the lowest index, so that the message does not depend on the threads' timing. */
        private synchronized void fail(int index, Throwable thrown) {
            next.set(count);
            if (index < failedAt) {
                failedAt = index;
                failure = thrown;
            }
        }

        /** While it waits, the caller lends its place to nested calls, and then takes over the last helper's. */
        synchronized void await() {
            if (helpers > 0) {
                lentPlace = true;
                idle.release();
            }
            boolean interrupted = false;
            while (helpers > 0) {
                try {
                    wait();
                } catch (InterruptedException postponed) {
                    interrupted = true;
                    recruited.forEach(Thread::interrupt);
                }
            }
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure != null) {
                throw failure instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(failure);
            }
        }
    }
}
