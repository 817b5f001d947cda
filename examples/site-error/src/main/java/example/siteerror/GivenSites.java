package example.siteerror;

import io.mcmc.api.Quantity;
import io.mcmc.api.Target;
import io.mcmc.math.sample.Moments;
import java.util.Arrays;
import java.util.List;

/** The hyperparameters' posterior given the sites' values, of which it needs only the means and variances. */
final class GivenSites implements Target {
    private final Hyperpriors priors;
    private final int sites;
    private final double[] means;
    private final double[] variances;

    GivenSites(Hyperpriors priors, SiteValues values) {
        this.priors = priors;
        sites = values.logLikelihood.length;
        means = Arrays.stream(values.value).mapToDouble(Moments::mean).toArray();
        variances = Arrays.stream(values.value).mapToDouble(Moments::variance).toArray();
    }

    @Override
    public List<Quantity> parameters() {
        return priors.quantities();
    }

    @Override
    public double logDensity(double[] hyperparameters) {
        Population[] populations = Population.both(hyperparameters);
        double sum = priors.logDensity(hyperparameters);
        for (int part = 0; part < 2; part++) {
            Population population = populations[part];
            sum += sites * (population.kernel(means[part]) - Math.log(population.sd()))
                    - (sites - 1) * variances[part] * population.precision() / 2;
        }
        return sum;
    }
}
