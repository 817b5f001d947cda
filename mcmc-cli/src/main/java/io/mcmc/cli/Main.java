package io.mcmc.cli;

import io.mcmc.cli.frame.Console;
import io.mcmc.cli.frame.Status;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The program: the one place that touches the process's streams, signals and exit status. */
public final class Main extends Thread {
    /** Time enough for the chains to store their last draws. A run is whole even if they do not. */
    private static final long MILLIS_TO_STOP = 2000;

    private final Console console;
    private final CountDownLatch ended = new CountDownLatch(1);

    private Main(Console console) {
        this.console = console;
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Locale.setDefault(Locale.ROOT);
        OutputStream err = new FileOutputStream(standardError());
        Console console =
                new Console(new FileOutputStream(FileDescriptor.out), err, Boolean.getBoolean("mcmc.terminal"));
        // Whatever a plugin prints must not spoil the results.
        System.setErr(new PrintStream(err, true, StandardCharsets.UTF_8));
        System.setOut(System.err);
        Main onSignal = new Main(console);
        Runtime.getRuntime().addShutdownHook(onSignal);
        Status status = new Cli(console, System.getenv()).run(List.of(arguments));
        onSignal.ended.countDown();
        if (!console.stopRequested()) {
            Runtime.getRuntime().halt(status.code());
        }
        // The signal's own shutdown is under way, and sets the status.
        System.exit(status.code());
    }

    /**
     * The launcher passes the JVM's standard error through a filter, which drops its warning about the incubating
     * Vector API, and gives us the real one under another number. Our messages are thus never delayed or lost.
     */
    private static FileDescriptor standardError() throws ReflectiveOperationException {
        Integer number = Integer.getInteger("mcmc.stderr");
        if (number == null) {
            return FileDescriptor.err;
        }
        FileDescriptor descriptor = new FileDescriptor();
        java.lang.reflect.Field field = FileDescriptor.class.getDeclaredField("fd");
        field.setAccessible(true);
        field.setInt(descriptor, number);
        return descriptor;
    }

    /** What happens on Ctrl-C or a request to terminate. */
    @Override
    public void run() {
        console.requestStop();
        try {
            if (console.run().isPresent()) {
                ended.await(MILLIS_TO_STOP, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException impatient) {
            interrupt();
        }
        console.tell("Stopped."
                + console.run()
                        .map(run -> " Go on with 'mcmc resume " + run + "'.")
                        .orElse(""));
    }
}
