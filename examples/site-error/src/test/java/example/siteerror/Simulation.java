package example.siteerror;

import io.mcmc.math.distribution.Variates;
import io.mcmc.math.random.RandomStream;
import java.util.HashMap;
import java.util.Map;
import java.util.random.RandomGenerator;

/** Panels drawn from the model, as the text of a CSV file. */
final class Simulation {
    static final String HEADER = "site,sample,depth,alt\n";

    private Simulation() {}

    /** The truth holds the four hyperparameters, and is given the first site's rate and shape. */
    static String panel(int sites, int samples, Map<String, Double> truth, RandomGenerator random) {
        StringBuilder text = new StringBuilder(HEADER);
        for (int site = 1; site <= sites; site++) {
            double rate = Math.exp(random.nextGaussian(truth.get("mu_rate"), truth.get("sd_rate")));
            double shape = Math.exp(random.nextGaussian(truth.get("mu_shape"), truth.get("sd_shape")));
            truth.putIfAbsent("rate[s1]", rate);
            truth.putIfAbsent("shape[s1]", shape);
            for (int sample = 1; sample <= samples; sample++) {
                int depth = random.nextInt(1000, 4000);
                long alt = Variates.poisson(random, depth * rate * Variates.gamma(random, shape) / shape);
                text.append("s" + site + ",N" + sample + "," + depth + "," + alt + "\n");
            }
        }
        return text.toString();
    }

    static String panel(int sites, int samples) {
        Map<String, Double> truth = Map.of("mu_rate", -7.0, "sd_rate", 0.8, "mu_shape", 1.0, "sd_shape", 0.5);
        return panel(sites, samples, new HashMap<>(truth), RandomStream.of(1, 0));
    }
}
