package io.mcmc.models.popdyn.survival;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Quantity;
import io.mcmc.api.Target;
import io.mcmc.core.Fit;
import io.mcmc.core.Run;
import io.mcmc.core.table.Tables;
import io.mcmc.models.popdyn.Fits;
import io.mcmc.testkit.Calibration;
import io.mcmc.testkit.Conformance;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SurvivalTest {
    private static final String HISTORIES = "ch 1010 0110 1000 0011 1101 0001 1100";
    private static final String COUNTS = "n 3 -2 9 4 1 5 6";
    private static final String GROUPS = "sex f m f m f m m";

    private static Fit fit(String options, String... columns) {
        return Fits.of("cjs", Fits.table(columns), options);
    }

    @Test
    void theLikelihoodIsTheProductOverAnimals() {
        double[] phi = {0.7, 0.6, 0.5};
        double[] p = {0.4, 0.3, 0.8};
        double chi3 = 1 - phi[2] * p[2];
        double chi2 = 1 - phi[1] + phi[1] * (1 - p[1]) * chi3;
        double chi1 = 1 - phi[0] + phi[0] * (1 - p[0]) * chi2;
        double expected = 3 * Math.log(phi[0] * (1 - p[0]) * phi[1] * p[1] * chi3)
                + 2 * Math.log(phi[1] * p[1])
                + 9 * Math.log(chi1)
                + 4 * Math.log(phi[2] * p[2])
                + Math.log(phi[0] * p[0] * phi[1] * (1 - p[1]) * phi[2] * p[2])
                + 6 * Math.log(phi[0] * p[0] * chi2);
        Target model =
                (Target) fit("--count n --phi time --p time", HISTORIES, COUNTS).model();
        assertThat(model.logDensity(new double[] {0.7, 0.6, 0.5, 0.4, 0.3, 0.8}))
                .isCloseTo(expected, within(1e-10));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"--phi time --p group*time", "--phi group*time --p group*time --prior p[f,4]=uniform(0.2,0.9)"})
    void conforms(String options) {
        Conformance.check(fit("--count n --group sex " + options, HISTORIES, COUNTS, GROUPS))
                .requirePassed();
    }

    @Test
    void isCalibrated() {
        Calibration.check(SurvivalTest::trial, 80).requirePassed();
    }

    private static Calibration.Trial trial(RandomGenerator random) {
        double[] phi = random.doubles(2).toArray();
        double[] p = random.doubles(2).toArray();
        String[] histories = new String[60];
        for (int animal = 0; animal < histories.length; animal++) {
            StringBuilder history = new StringBuilder(animal % 2 == 0 ? "1" : "01");
            boolean alive = true;
            for (int t = animal % 2; t < 2; t++) {
                alive = alive && random.nextDouble() < phi[t];
                history.append(alive && random.nextDouble() < p[t] ? '1' : '0');
            }
            histories[animal] = history.toString();
        }
        return new Calibration.Trial(
                Fits.of("cjs", Tables.builder().text("ch", histories).build(), "--phi time --p time"),
                Map.of("phi[1]", phi[0], "phi[2]", phi[1], "p[2]", p[0], "p[3]", p[1], "phi_p_last", phi[1] * p[1]));
    }

    @Test
    void namesItsQuantitiesAndWarnsOfTheLastProduct() {
        String options = "--count n --group sex --phi time --p group*time";
        Run run = fit(options, HISTORIES, COUNTS, GROUPS).run();
        assertThat(run.draws().quantities())
                .extracting(Quantity::name)
                .containsExactly(
                        "phi[1]",
                        "phi[2]",
                        "phi[3]",
                        "p[f,2]",
                        "p[f,3]",
                        "p[f,4]",
                        "p[m,2]",
                        "p[m,3]",
                        "p[m,4]",
                        "phi_p_last[f]",
                        "phi_p_last[m]");
        assertThat(run.record().warnings().toString()).contains("phi_p_last");
        assertThat(Fits.figureNames(run)).containsExactly("survival");
        Run shuffled = fit(options, "ch 1100 0110 1000 0011 1101 0001 1010", "n 6 -2 9 4 1 5 3", "sex m m f m f m f")
                .run();
        assertThat(Fits.draws(shuffled, "phi[3]")).isEqualTo(Fits.draws(run, "phi[3]"));
    }

    @Test
    void refusesBadInput() {
        Fits.assertRefused(fit("", "ch 1010 110"), "row 2", "leading zeros");
        Fits.assertRefused(fit("", "ch 1010 1.10"), "row 2", "only the digits 0 and 1");
        Fits.assertRefused(fit("", "ch 1010 1210"), "row 2", "only the digits 0 and 1");
        Fits.assertRefused(fit("", "ch 1010 0000"), "row 2", "never caught");
        Fits.assertRefused(fit("", "ch 1010 NA"), "row 2", "'ch' is missing");
        Fits.assertRefused(fit("", "ch 11 10"), "3 or more");
        Fits.assertRefused(fit("", "ch 100 010"), "a second time");
        Fits.assertRefused(fit("--count n", "ch 110 010", "n 2 1.5"), "row 2", "whole number");
        Fits.assertRefused(fit("--group g --p group", "ch 110 010", "g a NA"), "row 2", "'g' is missing");
        Fits.assertRefused(fit("--phi group", HISTORIES), "--phi group needs --group");
    }
}
