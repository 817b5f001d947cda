package example.siteerror;

import example.siteerror.Study.Tumour;
import io.mcmc.api.Draws;
import io.mcmc.api.OnRequest;
import io.mcmc.api.OwnSampler;
import io.mcmc.api.Quantity;
import io.mcmc.api.Result;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Support;
import io.mcmc.api.Tabulated;
import io.mcmc.api.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The posterior. A draw holds the hyperparameters, and then every site's rate and every site's shape if they are few. */
record SiteErrorModel(Study study, Hyperpriors priors, double fdr) implements OwnSampler, OnRequest, Tabulated {
    static final int MOST_STORED_SITES = 10_000;

    boolean storesSites() {
        return study.sites().size() <= MOST_STORED_SITES;
    }

    /** Where a site's rate or shape is in a draw. */
    int index(int part, int site) {
        return Hyperpriors.COUNT + part * study.sites().size() + site;
    }

    @Override
    public List<Quantity> parameters() {
        List<Quantity> parameters = new ArrayList<>(priors.quantities());
        for (String name : storesSites() ? List.of("rate", "shape") : List.<String>of()) {
            study.sites().forEach(site -> parameters.add(Quantity.positive(name + "[" + site + "]")));
        }
        return parameters;
    }

    @Override
    public Sampler sampler(SamplingContext context) {
        return SiteSampler.prepare(this, context);
    }

    @Override
    public Result tables(Draws draws, Workers workers) {
        return new Scores(this, draws, workers).result();
    }

    @Override
    public Draws onRequest(Draws stored) {
        List<Tumour> tumours = storesSites() ? study.tumours() : List.of();
        List<Quantity> tails = tumours.stream()
                .map(row -> {
                    String name = "tail[" + study.sites().get(row.site()) + "," + row.sample() + "]";
                    return row.alt() == 0 ? Quantity.constant(name) : Quantity.within(name, Support.UNIT);
                })
                .toList();
        return stored.computed(tails, quantity -> tail(tumours.get(quantity), stored));
    }

    private double[][] tail(Tumour row, Draws stored) {
        double[][] rates = stored.values(index(Population.RATE, row.site()));
        double[][] shapes = stored.values(index(Population.SHAPE, row.site()));
        double[][] tails = new double[rates.length][];
        Arrays.setAll(
                tails,
                chain -> IntStream.range(0, rates[chain].length)
                        .mapToDouble(i -> Math.exp(row.logTail(rates[chain][i], shapes[chain][i])))
                        .toArray());
        return tails;
    }
}
