package io.mcmc.diagnostics.drawing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Draws;
import io.mcmc.api.Figure;
import io.mcmc.api.Workers;
import io.mcmc.diagnostics.Simulated;
import io.mcmc.diagnostics.plot.ChainPlots;
import io.mcmc.diagnostics.plot.PosteriorPlots;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DrawingTest {
    @ParameterizedTest
    @CsvSource({"0,1", "-0.07,0.01", "1e-300,3e-300", "999999.5,1000000.5", "-1e300,1e300", "5,5", "0,0"})
    void anyRangeHasSeveralShortAndDistinctTicks(double from, double to) {
        List<Scale.Tick> ticks = Scale.of(Figure.Axis.linear("x"), DoubleStream.of(from, to), false)
                .ticks(5);
        assertThat(ticks)
                .extracting(Scale.Tick::label)
                .hasSizeBetween(2, 6)
                .doesNotHaveDuplicates()
                .allMatch(label -> label.length() < 8);
    }

    @Test
    void aTickStandsWhereItsValueIsDrawn() {
        Scale scale = Scale.of(Figure.Axis.linear("x"), DoubleStream.of(0.3, 47), false);
        assertThat(scale.ticks(6))
                .isNotEmpty()
                .allSatisfy(tick -> assertThat(tick.share())
                        .isCloseTo(scale.share(Double.parseDouble(tick.label())), within(1e-12)));
    }

    @ParameterizedTest
    @CsvSource({"SVG,<svg", "PNG,PNG", "PDF,%PDF"})
    void drawsConstantAndNonFiniteQuantities(PictureFormat format, String signature) {
        double[][] normal = Simulated.chains(1, 2, 30, 0);
        Draws draws = Simulated.draws(
                normal, Simulated.map(normal, x -> 2), Simulated.map(normal, x -> x > 0 ? 1 / 0.0 : Math.log(x)));
        for (Figure figure : List.of(
                ChainPlots.trace(draws),
                ChainPlots.rank(draws),
                ChainPlots.autocorrelation(draws),
                PosteriorPlots.pairs(draws),
                PosteriorPlots.forest(draws, Workers.SERIAL))) {
            String text = new String(format.draw(figure), StandardCharsets.ISO_8859_1);
            assertThat(text.substring(0, 300)).contains(signature);
            assertThat(format == PictureFormat.SVG && text.contains("NaN")).isFalse();
        }
    }
}
