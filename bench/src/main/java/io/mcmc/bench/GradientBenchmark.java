package io.mcmc.bench;

import io.mcmc.api.Gradient;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Nanoseconds for a value and gradient, from the compiler and from Java written by hand. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
public class GradientBenchmark {
    private static final int ROWS = 10_000;

    @Param({"schools", "intercepts", "garch", "markov", "logit"})
    public String model = "schools";

    @Param({"compiled", "hand"})
    public String code = "hand";

    private Gradient density = Twin.named(model, ROWS).byHand();
    private double[] point = {};
    private double[] gradient = {};

    @Setup
    public void choose() {
        Twin twin = Twin.named(model, ROWS);
        twin.requireAgreement();
        density = code.equals("hand") ? twin.byHand() : twin.compiled();
        point = twin.point();
        gradient = new double[point.length];
    }

    @Benchmark
    public double valueAndGradient() {
        return density.logDensity(point, gradient);
    }
}
