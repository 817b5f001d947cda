package example.siteerror;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Request;
import io.mcmc.math.distribution.SpecialFunctions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The user's rows, divided into the panel that is fitted and the tumours' rows that are scored. */
record Study(List<String> sites, Panel panel, List<Tumour> tumours) {
    static final Option<String> TUMOUR = Option.text("tumour", "T1,T2...", "Samples to score, and not to fit.");
    static final Option<String> SCORE =
            Option.text("score", "FILE", "More samples to score, laid out as the data are.");
    static final Option<Double> MOST_NORMAL = Option.number(
                    "max-normal-fraction",
                    "Panel rows with a larger alt / depth are germline variants, and are dropped.")
            .withDefault("0.2");

    private static final int FEWEST_SITES = 5;

    /** One row to score. */
    record Tumour(int site, String sample, int depth, int alt) {
        /** The log of the chance that error alone gives so many alt reads, or more. */
        double logTail(double rate, double shape) {
            return alt == 0 ? 0 : SpecialFunctions.logIncompleteBeta(depth * rate / shape, alt, shape);
        }
    }

    static Study of(Request request) {
        Options options = request.options();
        Map<String, Integer> sites = new LinkedHashMap<>();
        Map<String, Integer> samples = new LinkedHashMap<>();
        Reads data = new Reads(request.data(), options, sites, samples);
        BitSet scored = tumourSamples(options, samples);
        List<Reads> tables = new ArrayList<>(List.of(data));
        if (options.isGiven(SCORE)) {
            tables.add(new Reads(request.table(SCORE), options, sites, samples));
        }
        refuseRepeats(tables);

        List<String> sampleNames = List.copyOf(samples.keySet());
        List<Tumour> tumours = new ArrayList<>();
        int unusable = 0;
        for (Reads reads : tables) {
            for (int row = 0; row < reads.alt.length; row++) {
                if (!reads.isUsable(row)) {
                    unusable++;
                } else if (reads != data || scored.get(reads.sample[row])) {
                    String sample = sampleNames.get(reads.sample[row]);
                    tumours.add(new Tumour(reads.site[row], sample, (int) reads.depth[row], (int) reads.alt[row]));
                }
            }
        }
        if (unusable > 0) {
            request.note("Rows dropped for a missing value or a depth of 0: " + unusable + ".");
        }
        if (tumours.isEmpty() && (options.isGiven(TUMOUR) || options.isGiven(SCORE))) {
            throw new InputException(
                    "Every row to score has a missing value or a depth of 0. Check the tumours' rows.");
        }
        Panel panel = new Panel(sites.size(), data, panelRows(request, data, scored));
        return new Study(List.copyOf(sites.keySet()), panel, tumours);
    }

    private static BitSet tumourSamples(Options options, Map<String, Integer> samples) {
        BitSet scored = new BitSet();
        for (String typed :
                options.find(TUMOUR).map(names -> names.split(",", -1)).orElse(new String[0])) {
            String name = typed.strip();
            if (!samples.containsKey(name)) {
                throw InputException.unknown(
                        "--tumour: the data have no sample '" + name + "'", name, samples.keySet());
            }
            scored.set(samples.get(name));
        }
        return scored;
    }

    private static void refuseRepeats(List<Reads> tables) {
        long[] pairs = tables.stream()
                .flatMapToLong(reads -> IntStream.range(0, reads.alt.length)
                        .filter(reads::isLabelled)
                        .mapToLong(reads::pair))
                .toArray();
        Arrays.sort(pairs);
        for (int i = 1; i < pairs.length; i++) {
            long pair = pairs[i];
            if (pair == pairs[i - 1]) {
                String places = tables.stream()
                        .flatMap(reads -> IntStream.range(0, reads.alt.length)
                                .filter(row -> reads.pair(row) == pair)
                                .mapToObj(reads.table::locate))
                        .limit(2)
                        .collect(Collectors.joining(" and "));
                throw new InputException(places + " have the same site and sample. Keep one, or add their counts.");
            }
        }
    }

    private static int[] panelRows(Request request, Reads data, BitSet scored) {
        double most = request.options().get(MOST_NORMAL);
        if (most <= 0 || most > 1) {
            throw new InputException("--max-normal-fraction must be above 0 and at most 1.");
        }
        int[] normal = IntStream.range(0, data.alt.length)
                .filter(row -> data.isUsable(row) && !scored.get(data.sample[row]))
                .toArray();
        int[] kept = Arrays.stream(normal)
                .filter(row -> data.alt[row] / data.depth[row] <= most)
                .toArray();
        if (kept.length < normal.length) {
            request.note("Panel rows dropped as germline, with alt / depth above " + most + ": "
                    + (normal.length - kept.length) + ".");
        }
        int samples = distinct(data.sample, kept);
        int sites = distinct(data.site, kept);
        if (samples < 2 || sites < FEWEST_SITES) {
            throw new InputException("The panel needs at least 2 samples and " + FEWEST_SITES + " sites, but has "
                    + samples + " and " + sites + ". Add normal samples or sites.");
        }
        if (Arrays.stream(kept).allMatch(row -> data.alt[row] == 0)) {
            throw new InputException("The panel has no alt read at all, so it cannot show the error. Check --alt.");
        }
        return kept;
    }

    private static int distinct(int[] codes, int[] rows) {
        BitSet seen = new BitSet();
        Arrays.stream(rows).forEach(row -> seen.set(codes[row]));
        return seen.cardinality();
    }
}
