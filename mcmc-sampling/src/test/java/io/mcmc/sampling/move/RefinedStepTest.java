package io.mcmc.sampling.move;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Gradient;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.sample.Moments;
import io.mcmc.sampling.geometry.Ellipse;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

/** On a funnel in two dimensions, with a step so long that most must be refined. */
class RefinedStepTest {
    private static final double STEP = 2;

    private final RandomGenerator random = RandomStream.of(5, 0);
    private final Integrator integrator = new Integrator(new Funnel(), Ellipse.unit(new double[2]));

    private static final class Funnel implements Gradient {
        @Override
        public double logDensity(double[] v) {
            return logDensity(v, new double[2]);
        }

        @Override
        public double logDensity(double[] v, double[] gradient) {
            gradient[1] = -v[1] * Math.exp(-v[0]);
            gradient[0] = -v[0] / 9 - (v[1] * gradient[1] + 1) / 2;
            return (v[1] * gradient[1] - v[0] * v[0] / 9 - v[0]) / 2;
        }
    }

    private void drawExactly(double[] point) {
        point[0] = 3 * random.nextGaussian();
        point[1] = Math.exp(point[0] / 2) * random.nextGaussian();
    }

    @Test
    void aStepThatStandsIsRetracedExactly() {
        RefinedStep refined = new RefinedStep(integrator, 2);
        Phase from = new Phase(2);
        Phase to = new Phase(2);
        Phase back = new Phase(2);
        int stood = 0;
        for (int trial = 0; trial < 2000; trial++) {
            drawExactly(from.point);
            from.momentum[0] = random.nextGaussian();
            from.momentum[1] = random.nextGaussian();
            integrator.evaluate(from);
            integrator.leapfrog(from, STEP, to);
            if (!RefinedStep.isSteady(from.energy(), to.energy())
                    && refined.retake(from, STEP, to)
                    && Double.isFinite(to.logDensity)) {
                stood++;
                integrator.leapfrog(to, -STEP, back);
                assertThat(RefinedStep.isSteady(to.energy(), back.energy())).isFalse();
                assertThat(refined.retake(to, -STEP, back)).isTrue();
                assertThat(back.point).containsExactly(from.point, within(1e-6));
            }
        }
        assertThat(stood).isGreaterThan(300);
    }

    /** Exact draws must still be exact after transitions, so any drift in their paired differences is a bias. */
    @Test
    void transitionsLeaveExactDrawsExact() {
        Trajectory trajectory = new Trajectory(integrator, 2, random);
        double[][] changes = new double[2][40_000];
        double[] start = new double[2];
        for (int draw = 0; draw < changes[0].length; draw++) {
            drawExactly(start);
            trajectory.startAt(start);
            trajectory.advance(STEP, true);
            trajectory.advance(STEP, true);
            double[] end = trajectory.point();
            changes[0][draw] = end[0] - start[0];
            changes[1][draw] = end[1] * end[1] * Math.exp(-end[0]) - start[1] * start[1] * Math.exp(-start[0]);
        }
        for (double[] change : changes) {
            double variance = Moments.variance(change);
            assertThat(variance).isGreaterThan(0.5);
            assertThat(Moments.mean(change)).isCloseTo(0, within(4.5 * Math.sqrt(variance / change.length)));
        }
    }
}
