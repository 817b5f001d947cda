package io.mcmc.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Gradient;
import io.mcmc.api.Kernel;
import io.mcmc.api.Model;
import io.mcmc.api.OwnCoordinates;
import io.mcmc.api.OwnSampler;
import io.mcmc.api.Quantity;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Support;
import io.mcmc.api.Target;
import io.mcmc.core.Mcmc;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

/** Each check passes a sound model, and fails one with the fault that it is for. */
class ModelFaultsTest {
    private static class Gamma implements Target, Gradient {
        @Override
        public List<Quantity> parameters() {
            return List.of(Quantity.positive("rate"));
        }

        @Override
        public double logDensity(double[] x) {
            return 2 * Math.log(x[0]) - x[0];
        }

        @Override
        public double logDensity(double[] x, double[] gradient) {
            gradient[0] = 2 / x[0] - 1;
            return 2 * Math.log(x[0]) - x[0];
        }
    }

    private static final class OnLogScale extends Gamma implements OwnCoordinates {
        private final double jacobian;

        OnLogScale(double jacobian) {
            this.jacobian = jacobian;
        }

        @Override
        public Coordinates coordinates() {
            return new Coordinates() {
                @Override
                public int dimension() {
                    return 1;
                }

                @Override
                public void toParameters(double[] point, double[] values) {
                    values[0] = Math.exp(point[0]);
                }

                @Override
                public void toPoint(double[] values, double[] point) {
                    point[0] = Math.log(values[0]);
                }

                @Override
                public double logDensity(double[] point) {
                    return (2 + jacobian) * point[0] - Math.exp(point[0]);
                }
            };
        }
    }

    /** An autoregression whose stationary distribution is standard normal, with a fault to order. */
    private static final class Walker implements Target, OwnSampler, Sampler {
        private final String fault;
        private final AtomicLong calls = new AtomicLong();
        private volatile double scratch;

        Walker(String fault) {
            this.fault = fault;
        }

        @Override
        public List<Quantity> parameters() {
            return List.of(Quantity.within("x", fault.equals("bounds") ? Support.POSITIVE : Support.REAL));
        }

        @Override
        public double logDensity(double[] x) {
            return -x[0] * x[0] / 2;
        }

        @Override
        public Sampler sampler(SamplingContext context) {
            return this;
        }

        @Override
        public String name() {
            return "walker";
        }

        @Override
        public Kernel newKernel(RandomGenerator random) {
            return new Kernel() {
                private double x;

                @Override
                public void warmUp(OptionalInt iterations) {
                    x = random.nextGaussian() + (fault.equals("counts") ? 1e-6 * calls.incrementAndGet() : 0);
                }

                @Override
                public void next(double[] draw) {
                    x = 0.6 * x + (fault.equals("wide") ? 1 : 0.8) * random.nextGaussian();
                    scratch = x;
                    if (fault.equals("shares")) {
                        java.util.concurrent.locks.LockSupport.parkNanos(10_000);
                        x = scratch;
                    }
                    draw[0] = x;
                }

                @Override
                public void save(DataOutput out) throws IOException {
                    out.writeDouble(fault.equals("forgets") ? (float) x : x);
                }

                @Override
                public void restore(DataInput in) throws IOException {
                    x = in.readDouble();
                }
            };
        }
    }

    private static List<String> failures(Model model) {
        return Conformance.check(model).names(Check.Outcome.FAILED);
    }

    @Test
    void soundModelsPass() {
        for (Model model : List.of(new Gamma(), new OnLogScale(1), new Walker(""))) {
            assertThat(Conformance.check(model).checks())
                    .hasSize(11)
                    .noneMatch(check -> check.outcome() == Check.Outcome.FAILED);
        }
    }

    @Test
    void findsAGradientThatIsOffByAThousandth() {
        assertThat(failures(new Gamma() {
                    @Override
                    public double logDensity(double[] x, double[] gradient) {
                        double log = super.logDensity(x, gradient);
                        gradient[0] *= 1.001;
                        return log;
                    }
                }))
                .containsExactly("gradient");
    }

    @Test
    void findsAForgottenBound() {
        assertThat(failures(new Gamma() {
                    @Override
                    public List<Quantity> parameters() {
                        return List.of(Quantity.real("rate"));
                    }
                }))
                .containsExactly("support");
        assertThat(failures(new Walker("bounds"))).containsExactly("draws");
    }

    @Test
    void findsAForgottenJacobian() {
        assertThat(failures(new OnLogScale(0))).containsExactly("jacobian");
    }

    @Test
    void findsScratchThatThreadsShare() {
        assertThat(failures(new Gamma() {
                    private volatile double scratch;

                    @Override
                    public double logDensity(double[] x) {
                        scratch = x[0];
                        java.util.concurrent.locks.LockSupport.parkNanos(10_000);
                        return 2 * Math.log(scratch) - scratch;
                    }
                }))
                .containsExactly("thread-safe density");
        assertThat(failures(new Walker("shares"))).containsExactly("thread safety");
    }

    @Test
    void findsDrawsThatTheSeedDoesNotFix() {
        assertThat(failures(new Walker("counts"))).contains("determinism");
    }

    @Test
    void findsStateThatIsNotWhollySaved() {
        assertThat(failures(new Walker("forgets"))).containsExactly("saved state");
    }

    @Test
    void findsASamplerThatMissesItsDensity() {
        assertThat(Conformance.compareSamplers(Mcmc.create().fit(new Walker("")))
                        .passed())
                .isTrue();
        assertThatThrownBy(Conformance.compareSamplers(Mcmc.create().fit(new Walker("wide")))::requirePassed)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("FAILED  samplers agree");
    }
}
