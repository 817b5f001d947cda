package io.mcmc.stress;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Judges the trials of one family of models, and prints what it finds. */
final class Findings {
    private static final double MOST_NOT_CONVERGED = 0.02;
    private static final double MOST_TIMES_MEDIAN = 30;

    /** What a fit costs from the command line besides its own work: the JVM's start, and storing the run. */
    private static final double START_UP_SECONDS = 0.3;

    private Findings() {}

    /** Prints a finished trial's faults, with the command that repeats them. */
    static synchronized void print(Trial trial) {
        trial.disagreement().ifPresent(words -> print("DISAGREE", trial, words));
        for (int status : new int[] {Attempt.CRASHED, Attempt.REFUSED, Attempt.NOT_CONVERGED}) {
            trial.attempts().stream()
                    .filter(attempt -> attempt.status() == status)
                    .findFirst()
                    .ifPresent(attempt ->
                            print("exit " + status, trial, trial.count(status) + " seeds: " + attempt.reason()));
        }
    }

    private static void print(String label, Trial trial, String words) {
        System.out.println(label + " " + trial.name() + ": " + words + "\n    " + trial.command());
    }

    /** Prints the family's table, and returns whether it passes. */
    static boolean judge(String family, List<Trial> trials) {
        double median = median(trials);
        double longest = MOST_TIMES_MEDIAN * (median + START_UP_SECONDS) - START_UP_SECONDS;
        List<Trial> slow =
                trials.stream().filter(trial -> most(List.of(trial)) > longest).toList();
        for (Trial trial : slow) {
            print("SLOW", trial, String.format(Locale.ROOT, "%.1f s", most(List.of(trial))));
        }
        System.out.printf(
                Locale.ROOT,
                "%n%-40s %5s %8s %7s %7s %9s %9s%n",
                family,
                "sets",
                "disagree",
                "refused",
                "exit 3",
                "median s",
                "longest s");
        Map<String, List<Trial>> kinds = trials.stream().collect(Collectors.groupingBy(Trial::kind));
        new TreeMap<>(kinds).forEach(Findings::printRow);
        printRow("all", trials);
        int fits = trials.stream().mapToInt(trial -> trial.attempts().size()).sum();
        boolean passed = slow.isEmpty()
                && disagreements(trials) == 0
                && count(trials, Attempt.CRASHED) == 0
                && trials.stream().allMatch(Findings::isRefusedAlwaysOrNever)
                && count(trials, Attempt.NOT_CONVERGED) <= MOST_NOT_CONVERGED * fits;
        System.out.println(family + (passed ? " passes\n" : " FAILS\n"));
        return passed;
    }

    private static boolean isRefusedAlwaysOrNever(Trial trial) {
        return trial.count(Attempt.REFUSED) == 0 || trial.count(Attempt.CONVERGED) == 0;
    }

    private static void printRow(String label, List<Trial> trials) {
        System.out.printf(
                Locale.ROOT,
                "  %-38s %5d %8d %7d %7d %9.3f %9.2f%n",
                label,
                trials.size(),
                disagreements(trials),
                count(trials, Attempt.REFUSED),
                count(trials, Attempt.NOT_CONVERGED),
                median(trials),
                most(trials));
    }

    private static long disagreements(List<Trial> trials) {
        return trials.stream().filter(trial -> trial.disagreement().isPresent()).count();
    }

    private static long count(List<Trial> trials, int status) {
        return trials.stream().mapToLong(trial -> trial.count(status)).sum();
    }

    private static double median(List<Trial> trials) {
        double[] seconds = sortedSeconds(trials);
        return seconds[seconds.length / 2];
    }

    private static double most(List<Trial> trials) {
        double[] seconds = sortedSeconds(trials);
        return seconds[seconds.length - 1];
    }

    private static double[] sortedSeconds(List<Trial> trials) {
        return trials.stream()
                .flatMap(trial -> trial.attempts().stream())
                .mapToDouble(Attempt::seconds)
                .sorted()
                .toArray();
    }
}
