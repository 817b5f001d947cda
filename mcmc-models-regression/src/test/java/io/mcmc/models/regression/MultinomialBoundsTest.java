package io.mcmc.models.regression;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.api.Bracketed;
import io.mcmc.api.Coordinates;
import io.mcmc.api.Draws;
import io.mcmc.core.Fit;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.random.RandomStream;
import io.mcmc.sampling.Samplers;
import io.mcmc.sampling.geometry.Densities;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MultinomialBoundsTest {
    private static final String PRICES =
            "choicevar(p0, \"price\", \"0\") + choicevar(p1, \"price\", \"1\") + choicevar(p2, \"price\", \"2\")";

    @ParameterizedTest
    @ValueSource(strings = {"x", "I(x + 1e6) + p0", "x + " + PRICES, PRICES + " - 1"})
    void boundsHoldTheDensityNearAndFar(String terms) {
        Data data = Data.ofEveryKind(4000);
        for (String price : List.of("p0", "p1", "p2")) {
            data.with(price, (row, random) -> random.nextExponential());
        }
        Fit fit = data.fit("multinomial-logit", "grade ~ " + terms, "draws=20");
        Coordinates density = Samplers.coordinates(fit.model());
        Draws draws = fit.run().draws();
        double[] values = new double[density.dimension()];
        Arrays.setAll(values, q -> draws.values(q)[0][19]);
        double[] centre = new double[values.length];
        density.toPoint(values, centre);

        Bracketed.Bracket bracket =
                ((Bracketed) density).bracketAround(centre, 6).orElseThrow();
        RandomGenerator random = RandomStream.of(3, 0);
        double[] bounds = new double[3];
        for (int trial = 0; trial < 200; trial++) {
            double spread = trial < 100 ? 0.3 : trial < 150 ? 3 : 30;
            double[] point = Matrices.plus(centre, spread, Densities.noise(centre.length, random));
            bracket.bound(point, bounds);
            assertThat(density.logDensity(point)).isBetween(bounds[0], bounds[2]);
            assertThat(bounds[2] - bounds[0]).isLessThan(trial < 100 ? 0.02 : Double.POSITIVE_INFINITY);
        }
    }
}
