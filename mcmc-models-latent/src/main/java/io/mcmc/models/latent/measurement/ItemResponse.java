package io.mcmc.models.latent.measurement;

import io.mcmc.api.ModelProvider;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Request;
import io.mcmc.math.regression.Alias;
import io.mcmc.math.regression.Difference;
import io.mcmc.math.regression.Settings;
import io.mcmc.models.latent.input.Answers;
import io.mcmc.models.latent.input.LongTable;
import io.mcmc.models.latent.input.Synonyms;
import io.mcmc.models.latent.input.WideTable;
import java.util.List;

/** What the two item-response models share: their data, options and priors. */
final class ItemResponse {
    private static final Option<Integer> DIMENSIONS =
            Option.integer("dimensions", "The number of latent dimensions.").withDefault("1");
    private static final Option<double[]> SCORE_MEAN = Option.numbers(
                    "t0", "The prior mean of theta: one value, or one per dimension.")
            .withDefault("0");
    private static final Option<double[]> SCORE_PRECISION =
            Option.numbers("T0", "The prior precision of theta.").withDefault("1");
    private static final Option<double[]> ITEM_MEAN = Option.numbers(
                    "ab0", "The prior mean of alpha and beta: one value, or alpha's and then one per dimension.")
            .withDefault("0");
    private static final Option<double[]> ITEM_PRECISION =
            Option.numbers("AB0", "The prior precision of alpha and beta.").withDefault("0.25");
    private static final Option<double[]> OTHER_MEAN = Option.numbers("b0", "Another name for --ab0.");
    private static final Option<double[]> OTHER_PRECISION = Option.numbers("B0", "Another name for --AB0.");
    private static final Option<String> DROP =
            Assembly.flag("drop-constant-items", "Leave out the items that everyone answers alike.", true);

    static final List<Option<?>> OPTIONS = List.of(
            WideTable.ID,
            WideTable.ITEMS,
            WideTable.COLUMNS,
            LongTable.ITEM_COLUMN,
            LongTable.RESPONSE,
            DIMENSIONS,
            Assembly.CONSTRAIN,
            Assembly.ALIGN,
            DROP,
            SCORE_MEAN,
            SCORE_PRECISION,
            ITEM_MEAN,
            ITEM_PRECISION,
            OTHER_MEAN,
            OTHER_PRECISION);

    static final List<ModelProvider.PriorHelp> PRIORS = List.of(
            new ModelProvider.PriorHelp("alpha[ITEM]", "normal(0,2), or as --ab0 and --AB0 give; normal only"),
            new ModelProvider.PriorHelp("beta[ITEM]", "the same; beta[ITEM,K] in several dimensions"));

    private static final Difference FLAT = Difference.nearest(
                    "has a flat prior on the items, under which the posterior can be improper; here it is normal(0,2).",
                    "--B0 0.01")
            .unless("--AB0");

    static final Alias IRT_1D = alias("MCMCirt1d");
    static final Alias IRT_KD = alias("MCMCirtKd", FLAT);
    static final Alias IRT_KD_ROB = alias("MCMCirtKdRob", FLAT);

    private ItemResponse() {}

    private static Alias alias(String name, Difference... differences) {
        return Alias.of(name, differences).refusing("Give the table with --data.", "datamatrix");
    }

    static Assembly assemble(Request request) {
        Options options = request.options();
        Answers answers =
                LongTable.isWanted(options) ? LongTable.read(request.data(), options) : new WideTable(request).binary();
        Assembly assembly = new Assembly(
                request,
                Vocabulary.ITEM_RESPONSE,
                Boolean.parseBoolean(options.get(DROP)) ? answers.withoutConstants() : answers,
                options.get(DIMENSIONS));

        List<String> scoreLanes = assembly.laneNames("theta", 1);
        assembly.addScores(
                Settings.each(options, SCORE_MEAN, scoreLanes),
                Precisions.positive(options, SCORE_PRECISION, scoreLanes),
                true);

        List<String> lanes = assembly.laneNames("beta", 0);
        Option<double[]> precision = Synonyms.given(options, ITEM_PRECISION, OTHER_PRECISION);
        double[] means = Settings.each(options, Synonyms.given(options, ITEM_MEAN, OTHER_MEAN), lanes);
        double[] precisions = Precisions.positive(options, precision, lanes);
        for (int lane = 0; lane < means.length; lane++) {
            request.priors()
                    .record(lanes.get(lane), Settings.normal(means[lane], 1 / Math.sqrt(precisions[lane])), true);
        }
        int items = assembly.layout().columns();
        for (int j = 0; j < items; j++) {
            // A difficulty is the negative of an intercept.
            assembly.addLoading(0, j, 0, -1, means[0], precisions[0]);
        }
        for (int j = 0; j < items; j++) {
            for (int lane = 1; lane < means.length; lane++) {
                assembly.addLoading(lane, j, 0, 1, means[lane], precisions[lane]);
            }
        }
        return assembly;
    }
}
