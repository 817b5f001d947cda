package io.mcmc.models.popdyn.surplus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.core.Fit;
import io.mcmc.core.Run;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.models.popdyn.Fits;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurplusTest {
    private static final String YEARS = "year 2001 2002 2003 2004 2005 2006 2007 2008";
    private static final String CATCH = "catch 0 12 18 22 20 16 12 10";
    private static final String INDEX = "cpue 10 9.6 NA 7.7 6.2 5.9 5.1 5.6";
    private static final String USUAL = "--index cpue --resilience medium ";

    private static Fit fit(String options, String... columns) {
        return Fits.of("surplus-production", Fits.table(columns), options.strip());
    }

    private static Fit usual(String options) {
        return fit(USUAL + options, YEARS, CATCH, INDEX);
    }

    @Test
    void tonnesAndKilogramsGiveTheSameStatus() {
        Run tonnes = usual("").run();
        Run kilograms = fit(USUAL, YEARS, "catch 0 12000 18000 22000 20000 16000 12000 10000", INDEX)
                .run();
        for (String name : List.of("r", "B/Bmsy[2008]", "F/Fmsy[2008]", "kobe[green]", "kobe[red]", "MSY")) {
            QuantitySummary summary = tonnes.summary().get(name);
            double unit = name.equals("MSY") ? 1000 : 1;
            Fits.assertMean(kilograms, name, unit * summary.mean(), unit * summary.mcse());
        }
    }

    @Test
    void shuffledRowsChangeNothing() {
        Run shuffled = fit(
                        USUAL,
                        "year 2008 2002 2005 2004 2003 2007 2006 2001",
                        "catch 10 12 20 22 18 12 16 0",
                        "cpue 5.6 9.6 6.2 7.7 NA 5.1 5.9 10")
                .run();
        assertThat(Fits.draws(shuffled, "B[2009]"))
                .isEqualTo(Fits.draws(usual("").run(), "B[2009]"));
    }

    @Test
    void derivesStatusAndProjectionsFromEachDraw() {
        Run run = usual("--shape 3 --process-error none --project-catch 5,1e6 --project-years 2")
                .run();
        assertThat(run.convergence().converged())
                .as("with known depletions, no catch and a sure collapse")
                .isTrue();
        ToDoubleFunction<String> first = name -> Fits.draws(run, name)[0];
        double r = first.applyAsDouble("r");
        double k = first.applyAsDouble("K");
        double b = first.applyAsDouble("B[2009]");
        double bmsy = k / Math.sqrt(3);
        assertThat(first.applyAsDouble("MSY")).isCloseTo(bmsy * r / 3, withinPercentage(1e-9));
        assertThat(first.applyAsDouble("F/Fmsy[2008]"))
                .isCloseTo(10 / first.applyAsDouble("B[2008]") * 3 / r, withinPercentage(1e-9));
        assertThat(first.applyAsDouble("B/Bmsy[2010,5]"))
                .isCloseTo((b + r * b * (1 - b * b / k / k) / 2 - 5) / bmsy, withinPercentage(1e-9));
        assertThat(first.applyAsDouble("B/Bmsy[2009,1e6]")).isPositive();
        assertThat(Fits.draws(run, "collapsed[2009,1e6]")).containsOnly(1);
        assertThat(Fits.draws(run, "B/Bmsy[2010,1e6]")).containsOnly(0);
        double[] biomass = Fits.draws(run, "B/Bmsy[2008]");
        double[] harvest = Fits.draws(run, "F/Fmsy[2008]");
        assertThat(Fits.draws(run, "kobe[yellow]"))
                .isEqualTo(IntStream.range(0, biomass.length)
                        .mapToDouble(i -> biomass[i] < 1 && harvest[i] <= 1 ? 1 : 0)
                        .toArray());
    }

    @Test
    void concentratesCatchabilityAtItsBestFit() {
        Run run = fit(
                        USUAL + "--process-error none --catchability concentrate --fixed-se 0.1",
                        YEARS,
                        CATCH,
                        "cpue NA 9 NA NA NA NA NA 4")
                .run();
        double product = Fits.draws(run, "B[2002]")[0] * Fits.draws(run, "B[2008]")[0];
        assertThat(Fits.draws(run, "q[cpue]")[0]).isCloseTo(Math.sqrt(36 / product), withinPercentage(1e-9));
    }

    @Test
    void refusesToConcentrateAnIndexOfTwoValuesWithNoKnownError() {
        String options = USUAL + "--process-error none --catchability concentrate";
        Fits.assertRefused(fit(options, YEARS, CATCH, "cpue NA 9 NA NA NA NA NA 4"), "so few values");
    }

    @Test
    void aPeelIsAFitOfTheShorterSeriesUnderTheSamePriors() {
        String priors = "--resilience medium --prior K=lognormal(5,0.4) ";
        Run full = fit(
                        priors + "--index cpue,late --retro 2 --project-catch 9",
                        YEARS,
                        CATCH,
                        INDEX,
                        "late NA NA NA NA NA NA 3 4")
                .run();
        Run shorter = fit(
                        priors + "--index cpue --min-ess 4000",
                        "year 2001 2002 2003 2004 2005 2006",
                        "catch 0 12 18 22 20 16",
                        "cpue 10 9.6 NA 7.7 6.2 5.9")
                .run();
        List<Object> peel = Fits.rows(full.tables(), "peels").get(2);
        assertThat(peel.get(1)).isEqualTo(2006);
        double below = Arrays.stream(Fits.draws(shorter, "B[2006]"))
                .map(b -> b < (double) peel.get(2) ? 1 : 0)
                .average()
                .orElseThrow();
        assertThat(below).isCloseTo(0.5, within(4 * 0.5 * Math.sqrt(2 / 4000.0)));
        assertThat(Fits.figureNames(full))
                .containsExactly(
                        "trajectories",
                        "kobe",
                        "production",
                        "projection",
                        "index-fit",
                        "residuals",
                        "priors",
                        "retrospective");
    }

    @Test
    void mohnsRhoIsTheMeanRelativeError() {
        Retrospective retrospective = new Retrospective(
                2000,
                List.of(
                        new Peel(0, new double[][] {{10, 8, 5}}, true),
                        new Peel(1, new double[][] {{11, 12}}, true),
                        new Peel(2, new double[][] {{11}}, true)));
        assertThat(retrospective.rho(0)).isCloseTo(0.3, within(1e-12));
        assertThat(retrospective.findings()).singleElement().asString().contains("0.300", "too high");
    }

    @Test
    void theRunsTestIsOneSidedAndSkipsZeros() {
        assertThat(new RunsTest(9, 14, 6).probability()).isCloseTo(0.00374, within(5e-6));
        assertThat(RunsTest.of(new double[] {1, 0, 2, -1, -3, 4})).isEqualTo(new RunsTest(3, 2, 3));
        assertThat(RunsTest.of(new double[] {1, 2, 3, 4}).fails()).isTrue();
        assertThat(new RunsTest(10, 10, 20).fails()).isFalse();
    }

    @Test
    void samplesThePriorAndWarnsWhenItSetsTheScale() {
        Run prior = usual("--prior-only true --prior K=lognormal(9,0.1) --prior q=uniform(0,2)")
                .run();
        Fits.assertMean(prior, "K", Math.exp(9.005), 0);
        Fits.assertMean(prior, "q[cpue]", 1, 0);
        Fits.assertMean(prior, "sigma2_proc", 0.01 / 3, 0);
        assertThat(usual("--prior K=lognormal(9,0.1)").run().tables().findings().toString())
                .contains("setting the stock's scale");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "year 1 2 3 4 6 7 8 9 | 'year' skips 5",
                "year 1 2 3 4 4 5 6 7 | the year 4 a second time",
                "year 1 2 3 4 4.5 5 6 7 | 'year' has 4.5",
                "catch 1 1 NA 1 1 1 1 1 | 'catch' is missing in 2003",
                "catch 1 1 1 -2 1 1 1 1 | 'catch' has -2 in 2004",
                "catch 0 0 0 0 0 0 0 0 | 'catch' is 0 in every year",
                "cpue 1 0 1 1 1 1 1 1 | 'cpue' has 0 in 2002. An index must be above 0. Write NA",
                "cpue NA NA NA 1 NA NA NA NA | 'cpue' has a value only in 2004",
                "se 1 NA NA 1 1 1 1 1 | 'se' is missing in 2002",
                "se 1 1 -1 -1 1 1 1 1 | 'se' has -1 in 2004"
            },
            quoteCharacter = '"')
    void refusesBadDataByYearAndColumn(String column, String message) {
        String[] columns = Stream.of(YEARS, CATCH, INDEX, "se 1 1 1 1 1 1 1 1")
                .map(each -> each.startsWith(column.substring(0, 2)) ? column : each)
                .toArray(String[]::new);
        Fits.assertRefused(fit(USUAL + "--index-se se", columns), message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--index-se none,none | names 1 columns, but --index-se names 2",
                "--retro 4 | Use at most 3",
                "--prior r=normal(0,1) | both give r a prior",
                "--prior K=uniform(1,2) --process-error none | reach 22 in 2004",
                "--prior sigma_proc=normal(0,1) --prior sigma2_proc=normal(0,1) | both sigma_proc and its square",
                "--prior psi=beta(2,2) --initial-depletion 0.5 | Keep one",
                "--prior m=lognormal(0,1) | no prior for 'm'",
                "--catchability concentrate | needs --process-error none",
                "--catchability concentrate --process-error none --prior q=lognormal(0,1) | no prior for q",
                "--shape 0 | a number above 0",
                "--project-years 5 | needs --project-catch",
                "--project-catch 5,-1 | not '-1'",
                "--project-catch 5,5.0 | twice"
            },
            quoteCharacter = '"')
    void refusesBadOptions(String options, String message) {
        Fits.assertRefused(usual(options), message);
    }

    @Test
    void warnsOfACapacityFarBelowTheCatches() {
        assertThat(usual("--prior K=uniform(3,4) --draws 50")
                        .run()
                        .tables()
                        .findings()
                        .toString())
                .contains("the catch of 2004", "in the units of the catch column");
    }

    @Test
    void refusesShortSeriesAndAMissingPrior() {
        Fits.assertRefused(fit(USUAL, "year 1 2 3 4", "catch 1 1 1 1", "cpue 4 3 2 1"), "at least 5");
        Fits.assertRefused(fit("--index cpue", YEARS, CATCH, INDEX), "r needs a prior", "--resilience");
    }
}
