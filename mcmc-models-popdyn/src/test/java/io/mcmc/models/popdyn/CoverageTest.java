package io.mcmc.models.popdyn;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.core.Fit;
import io.mcmc.core.Run;
import io.mcmc.core.table.Tables;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.sample.Sorted;
import io.mcmc.models.popdyn.common.Years;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Under the default priors, 95% intervals cover the truth over the range of real populations, in any units. */
class CoverageTest {
    private static final int FITS = 12;
    private static final int YEARS = 25;

    /** If the coverage is 90%, fewer than this are covered with probability 0.004. */
    private static final int FEWEST_COVERED = 8;

    private record Trial(Fit fit, Map<String, Double> truth) {}

    private static void assertCovers(String scenario, Function<RandomGenerator, Trial> simulator) {
        Map<String, Integer> covered = new TreeMap<>();
        for (int i = 0; i < FITS; i++) {
            Trial trial = simulator.apply(RandomStream.of(i, 7));
            Run run = trial.fit().minEss(200).run();
            trial.truth().forEach((name, value) -> {
                Sorted draws = Sorted.of(Fits.draws(run, name));
                covered.merge(
                        name, draws.quantile(0.025) < value && value < draws.quantile(0.975) ? 1 : 0, Integer::sum);
            });
        }
        assertThat(covered.values()).as(scenario + ": " + covered).allMatch(count -> count >= FEWEST_COVERED);
    }

    private static double unit(RandomGenerator random) {
        return Math.pow(10, random.nextDouble(-2, 7));
    }

    /** The spawners range up to a share of their unfished number. */
    @ParameterizedTest
    @CsvSource({"ricker,2,0.15", "ricker,15,1.5", "beverton-holt,2,0.15", "beverton-holt,40,1.2"})
    void recruitment(String form, double alpha, double share) {
        boolean ricker = form.equals("ricker");
        assertCovers(form + " " + alpha + " " + share, random -> {
            double unfished = unit(random);
            double beta = (ricker ? Math.log(alpha) : alpha - 1) / unfished;
            double[] spawners = random.doubles(YEARS, 0.15 * share * unfished, share * unfished)
                    .toArray();
            double[] recruits = Arrays.stream(spawners)
                    .map(s -> alpha
                            * s
                            * Math.exp(0.5 * random.nextGaussian())
                            / (ricker ? Math.exp(beta * s) : 1 + beta * s))
                    .toArray();
            return new Trial(
                    Fits.of(
                            "stock-recruit",
                            Tables.builder()
                                    .numbers("spawners", spawners)
                                    .numbers("recruits", recruits)
                                    .build(),
                            "--form " + form),
                    Map.of("alpha", alpha, "beta", beta, "sigma", 0.5));
        });
    }

    /** The population starts at a share of K. */
    @ParameterizedTest
    @CsvSource({
        "exponential,-0.05,1,0.03,0.1",
        "exponential,0.3,1,0.5,0.3",
        "gompertz,0.05,0.02,0.1,0.2",
        "ricker,0.1,0.02,0.1,0.15",
        "ricker,1.5,1,0.3,0.1"
    })
    void growth(String form, double rate, double start, double processSd, double observationSd) {
        assertCovers(form + " " + rate, random -> {
            double capacity = unit(random);
            double state = Math.log(start);
            double[] counts = new double[YEARS];
            for (int t = 0; t < YEARS; t++) {
                counts[t] = capacity * Math.exp(state + observationSd * random.nextGaussian());
                double room = form.equals("exponential") ? 1 : form.equals("gompertz") ? -state : 1 - Math.exp(state);
                state += rate * room + processSd * random.nextGaussian();
            }
            Map<String, Double> truth =
                    new TreeMap<>(Map.of("r", rate, "sigma_proc", processSd, "sigma_obs", observationSd));
            if (!form.equals("exponential")) {
                truth.put("K", capacity);
            }
            return new Trial(
                    Fits.of(
                            "population-growth",
                            Tables.builder()
                                    .numbers("year", Years.axis(1, YEARS))
                                    .numbers("count", counts)
                                    .build(),
                            "--form " + form),
                    truth);
        });
    }

    /** The harvest rate rises to a multiple of Fmsy. */
    @ParameterizedTest
    @CsvSource({"high,0.9,1.6", "medium,0.4,0.4", "very-low,0.04,3", "very-low,0.04,0.4"})
    void production(String resilience, double rate, double pressure) {
        assertCovers(resilience, random -> {
            double capacity = unit(random);
            double[] catches = new double[YEARS];
            double[] index = new double[YEARS];
            double depletion = 1;
            double last = 1;
            for (int t = 0; t < YEARS; t++) {
                last = depletion * Math.exp(0.05 * random.nextGaussian());
                double harvest = pressure * rate / 2 * Math.min(1, (t + 1) / 12.0);
                catches[t] = harvest * last * capacity;
                index[t] = last * Math.exp(0.2 * random.nextGaussian());
                depletion = last * (1 + rate * (1 - last) - harvest);
            }
            return new Trial(
                    Fits.of(
                            "surplus-production",
                            Tables.builder()
                                    .numbers("year", Years.axis(1, YEARS))
                                    .numbers("catch", catches)
                                    .numbers("cpue", index)
                                    .build(),
                            "--index cpue --resilience " + resilience),
                    Map.of("K", capacity, "MSY", rate * capacity / 4, "B/K[" + YEARS + "]", last));
        });
    }

    @ParameterizedTest
    @CsvSource({"0.3,0.8", "0.95,0.15"})
    void survival(double phi, double p) {
        assertCovers("cjs " + phi, random -> {
            String[] histories = new String[120];
            for (int i = 0; i < histories.length; i++) {
                StringBuilder history = new StringBuilder("0".repeat(i % 5) + "1");
                boolean alive = true;
                while (history.length() < 6) {
                    alive &= random.nextDouble() < phi;
                    history.append(alive && random.nextDouble() < p ? '1' : '0');
                }
                histories[i] = history.toString();
            }
            return new Trial(
                    Fits.of("cjs", Tables.builder().text("ch", histories).build(), ""), Map.of("phi", phi, "p", p));
        });
    }
}
