package example.siteerror;

import io.mcmc.api.InputException;
import io.mcmc.api.Model;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Option;
import io.mcmc.api.Request;
import java.util.List;
import java.util.Optional;

/** Learns each site's sequencing error from a panel of normal samples, and scores tumours against it. */
public final class SiteErrorProvider implements ModelProvider {
    private static final Option<Double> FDR = Option.number(
                    "fdr", "The false discovery rate at which a tumour's rows are called.")
            .withDefault("0.05");

    @Override
    public String name() {
        return "site-error";
    }

    @Override
    public String description() {
        return "Somatic variants, called against each site's error in a panel of normals";
    }

    @Override
    public String help() {
        return "alt ~ NegativeBinomial(mean depth * rate[site], shape[site]), with log rate ~ Normal(mu_rate, sd_rate)"
                + " and log shape ~ Normal(mu_shape, sd_shape). The data have a row for each site and sample. Tumours"
                + " are not fitted but scored, in the run's scores.csv.";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(
                Reads.SITE, Reads.SAMPLE, Reads.DEPTH, Reads.ALT, Study.TUMOUR, Study.SCORE, Study.MOST_NORMAL, FDR);
    }

    @Override
    public List<PriorHelp> priors() {
        return Hyperpriors.DEFAULTS;
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--data examples/data/panel.csv --tumour T1");
    }

    @Override
    public Model build(Request request) {
        double fdr = request.options().get(FDR);
        if (fdr <= 0 || fdr >= 1) {
            throw new InputException("--fdr must be between 0 and 1.");
        }
        Study study = Study.of(request);
        if (study.tumours().isEmpty() && request.options().isGiven(FDR)) {
            throw new InputException("--fdr needs samples to score. Give --tumour or --score, or leave it out.");
        }
        SiteErrorModel model = new SiteErrorModel(study, Hyperpriors.of(request.priors()), fdr);
        if (!model.storesSites()) {
            request.note("With over " + SiteErrorModel.MOST_STORED_SITES + " sites their draws are not kept. Each one's"
                    + " posterior mean and sd are in sites.csv.");
        }
        return model;
    }
}
