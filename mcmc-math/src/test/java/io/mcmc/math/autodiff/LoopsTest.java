package io.mcmc.math.autodiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.InputException;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loops and recurrences against plain Java, at sizes that are unrolled, looped and cut into blocks. */
class LoopsTest {
    private static final double[] POINT = {0.4, -0.7, 0.3};
    private static final Var THETA = Var.input(0, POINT.length);

    private static double[] data(int count) {
        return new SplittableRandom(count).doubles(count, -1, 2).toArray();
    }

    private static void assertAgrees(Var terms, ToDoubleFunction<double[]> plain) {
        double[] gradient = new double[POINT.length];
        double value = new Calculation(terms, POINT.length).logDensity(POINT, gradient);
        double expected = plain.applyAsDouble(POINT);
        assertThat(value).isCloseTo(expected, within(1e-11 * (1 + Math.abs(expected))));
        for (int j = 0; j < POINT.length; j++) {
            double[] up = POINT.clone();
            double[] down = POINT.clone();
            up[j] += 1e-5;
            down[j] -= 1e-5;
            double slope = (plain.applyAsDouble(up) - plain.applyAsDouble(down)) / 2e-5;
            assertThat(gradient[j]).isCloseTo(slope, within(1e-7 * (1 + Math.abs(expected))));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 70, 3000})
    void aLoopGathersEachRowsEffect(int rows) {
        double[] y = data(rows);
        Var group = Var.of(IntStream.range(0, rows).mapToDouble(i -> i * i % 3).toArray());
        Var values = Var.of(y);
        assertAgrees(
                Var.each(rows, i -> values.at(i).times(THETA.at(group.at(i))).exp()),
                theta -> IntStream.range(0, rows)
                        .mapToDouble(i -> Math.exp(y[i] * theta[i * i % 3]))
                        .sum());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 70, 3000})
    void aRecurrenceCarriesItsState(int steps) {
        double[] y = data(steps);
        Var values = Var.of(y);
        Var states = Var.recurrence(
                steps,
                THETA.at(0),
                (t, last) -> last.times(THETA.at(1)).plus(values.at(t).times(THETA.at(2))));
        assertAgrees(states.square(), theta -> {
            double state = theta[0];
            double sum = state * state;
            for (int t = 1; t < steps; t++) {
                state = state * theta[1] + y[t] * theta[2];
                sum += state * state;
            }
            return sum;
        });
    }

    @Test
    void theLastStateOfARecurrenceOfVectorsIsItsOwnResult() {
        Var last = Var.lastOf(
                40,
                THETA.slice(0, 2),
                (t, state) ->
                        Var.join(state.at(1), state.at(0).times(THETA.at(2)).plus(1)));
        assertAgrees(last.square(), theta -> {
            double first = theta[0];
            double second = theta[1];
            for (int t = 1; t < 40; t++) {
                double next = first * theta[2] + 1;
                first = second;
                second = next;
            }
            return first * first + second * second;
        });
    }

    @Test
    void loopsNestOverSegments() {
        double[] x = data(600);
        Var values = Var.of(x);
        Var rows = Var.each(200, i -> {
            Var row = values.segment(i.times(3), 3);
            return Var.each(3, k -> row.at(k).times(THETA.at(k)).exp()).sum().log();
        });
        assertAgrees(
                rows,
                theta -> IntStream.range(0, 200)
                        .mapToDouble(i -> Math.log(IntStream.range(0, 3)
                                .mapToDouble(k -> Math.exp(x[3 * i + k] * theta[k]))
                                .sum()))
                        .sum());
    }

    @Test
    void anIndexBeyondTheEndIsRefused() {
        Var group = Var.of(new double[] {0, 1, 3, 2});
        assertThatThrownBy(() -> new Calculation(Var.each(4, i -> THETA.at(group.at(i))), 3).logDensity(POINT))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("index 3");
    }
}
