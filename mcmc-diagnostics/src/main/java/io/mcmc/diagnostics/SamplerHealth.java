package io.mcmc.diagnostics;

import io.mcmc.api.Draws;
import io.mcmc.api.Finding;
import io.mcmc.api.Finding.Severity;
import io.mcmc.api.Transition;
import io.mcmc.diagnostics.text.Words;
import io.mcmc.math.sample.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Judges what a sampler recorded about itself. Every verdict takes in these findings, whoever asks for it. */
public final class SamplerHealth {
    /** Each chain's energy Bayesian fraction of missing information, among {@link #figures}. */
    private static final String E_BFMI = "e_bfmi";

    /** The share of a chain's draws at which divergences fail it. NUTS hands over to smaller steps at the same. */
    private static final double MOST_DIVERGENT = 0.001;

    /** Below this, new momenta carry a chain through the energies too slowly (Betancourt 2017, section 6.1). */
    private static final double LOW_E_BFMI = 0.3;

    /** With fewer draws an E-BFMI is mostly noise. */
    private static final int FEWEST_ENERGIES = 50;

    private static final double LOW_ACCEPTANCE = 0.05;

    private SamplerHealth() {}

    /** Each chain's statistics, with its E-BFMI added where energies were noted. */
    public static List<Map<String, Double>> figures(List<Map<String, Double>> statistics, Optional<Draws> transitions) {
        if (transitions.isEmpty()) {
            return statistics;
        }
        double[][] energies = transitions.get().values(Transition.ENERGY);
        List<Map<String, Double>> figures = new ArrayList<>();
        for (int chain = 0; chain < energies.length; chain++) {
            Map<String, Double> own = new TreeMap<>(chain < statistics.size() ? statistics.get(chain) : Map.of());
            double[] noted = noted(energies[chain]);
            if (noted.length >= FEWEST_ENERGIES) {
                own.put(E_BFMI, eBfmi(noted));
            }
            figures.add(own);
        }
        return figures;
    }

    /** What is amiss, given each chain's statistics and any figures of its transitions. */
    public static List<Finding> findings(List<Map<String, Double>> statistics, Optional<Draws> transitions) {
        List<Map<String, Double>> figures = figures(statistics, transitions);
        List<String> diverged = chainsWith(figures, "divergences", 0, Double.POSITIVE_INFINITY);
        List<Finding> findings = new ArrayList<>();
        if (!diverged.isEmpty()) {
            boolean often = transitions.isPresent() && divergesOften(transitions.get());
            findings.addAll(
                    Words.finding(
                            often ? Severity.FAILURE : Severity.WARNING,
                            "Trajectories diverged in ",
                            diverged,
                            ", so part of the posterior may have been missed. Tighter priors or another parameterisation usually help."));
        }
        findings.addAll(Words.finding(
                Severity.WARNING,
                "Trajectories were cut short at the largest tree depth in ",
                chainsWith(figures, "saturated", 0, Double.POSITIVE_INFINITY),
                ", so the sampler explored slowly. Another parameterisation usually helps."));
        findings.addAll(
                Words.finding(
                        Severity.WARNING,
                        "The energy changes slowly (E-BFMI is below " + LOW_E_BFMI + ") in ",
                        chainsWith(figures, E_BFMI, Double.NEGATIVE_INFINITY, LOW_E_BFMI),
                        ", as in a funnel, so the far tails are seldom reached. A non-centred form of the model usually helps."));
        findings.addAll(Words.finding(
                Severity.WARNING,
                "Under 5% of proposals were accepted in ",
                chainsWith(figures, "acceptance", Double.NEGATIVE_INFINITY, LOW_ACCEPTANCE),
                ". Try another sampler."));
        return findings;
    }

    private static boolean divergesOften(Draws transitions) {
        for (double[] chain : transitions.values(Transition.DIVERGENT)) {
            if (Arrays.stream(noted(chain)).average().orElse(0) >= MOST_DIVERGENT) {
                return true;
            }
        }
        return false;
    }

    /** The mean squared change in energy from one draw to the next, over the energy's variance. */
    private static double eBfmi(double[] energies) {
        double squares = 0;
        for (int i = 1; i < energies.length; i++) {
            squares += (energies[i] - energies[i - 1]) * (energies[i] - energies[i - 1]);
        }
        return squares / (energies.length - 1) / Moments.variance(energies);
    }

    private static double[] noted(double[] values) {
        double[] noted = new double[values.length];
        int count = 0;
        for (double value : values) {
            noted[count] = value;
            count += Double.isNaN(value) ? 0 : 1;
        }
        return count == noted.length ? noted : Arrays.copyOf(noted, count);
    }

    /** The chains whose figure lies strictly between two limits. */
    private static List<String> chainsWith(List<Map<String, Double>> figures, String key, double above, double below) {
        List<String> chains = new ArrayList<>();
        for (int chain = 0; chain < figures.size(); chain++) {
            double figure = figures.get(chain).getOrDefault(key, Double.NaN);
            if (figure > above && figure < below) {
                chains.add("chain " + (chain + 1));
            }
        }
        return chains;
    }
}
