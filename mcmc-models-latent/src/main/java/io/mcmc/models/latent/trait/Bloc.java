package io.mcmc.models.latent.trait;

import io.mcmc.math.sample.Moments;
import io.mcmc.models.latent.input.Answers;
import io.mcmc.models.latent.input.Indicator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Some subjects and the columns that they answer, with few or no answers in common with the rest: a chamber, say. */
public record Bloc(BitSet subjects, BitSet columns) {
    /** The most answers that may tie a loose bloc to the rest, as a share of those within either side. */
    private static final double MOST_TIES = 0.35;

    private static final int MOST_FAILURES = 12;
    private static final int GROWTH_STEPS = 3;

    /** The search for branches costs the cube of the number of blocs. */
    private static final int MOST_BRANCHING = 100;

    /** The blocs that nothing ties together. A column on which all agree ties nothing, and belongs to none. */
    public static List<Bloc> separate(Answers answers) {
        int[] parents = IntStream.range(0, answers.subjects().size()).toArray();
        int[] varying = IntStream.range(0, answers.columns().size())
                .filter(j -> answers.columns().get(j).size() > 1
                        && !Moments.isConstant(answers.columns().get(j).values()))
                .toArray();
        for (int j : varying) {
            int[] subjects = answers.columns().get(j).subjects();
            int first = root(parents, subjects[0]);
            for (int subject : subjects) {
                parents[root(parents, subject)] = first;
            }
        }
        Map<Integer, Bloc> blocs = new LinkedHashMap<>();
        for (int j : varying) {
            int[] subjects = answers.columns().get(j).subjects();
            Bloc bloc = blocs.computeIfAbsent(root(parents, subjects[0]), key -> new Bloc(new BitSet(), new BitSet()));
            bloc.columns.set(j);
            for (int subject : subjects) {
                bloc.subjects.set(subject);
            }
        }
        return List.copyOf(blocs.values());
    }

    private static int root(int[] parents, int subject) {
        int at = subject;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }

    /** The separate blocs if there are several, and those that few answers tie to the rest. */
    public static List<Bloc> loose(Answers answers) {
        if (answers.observedShare() == 1 || answers.cells() == 0) {
            return List.of();
        }
        List<Bloc> separate = separate(answers);
        List<Bloc> blocs = new ArrayList<>(separate.size() > 1 ? separate : List.of());
        List<Indicator> columns = answers.columns();
        int[] seeds = IntStream.range(0, columns.size())
                .boxed()
                .sorted(Comparator.comparingInt(j -> columns.get(j).size()))
                .mapToInt(j -> j)
                .toArray();
        BitSet covered = new BitSet();
        // The smallest columns first, since one that everybody answers grows into the whole table.
        for (int s = 0, failures = 0; s < seeds.length && failures < MOST_FAILURES; s++) {
            if (!covered.get(seeds[s])) {
                Bloc bloc = grow(answers, seeds[s]);
                if (bloc.isLoose(answers) && !blocs.contains(bloc)) {
                    blocs.add(bloc);
                    covered.or(bloc.columns);
                } else {
                    failures += bloc.columns.cardinality() == columns.size() ? MOST_FAILURES / 3 : 1;
                }
            }
        }
        for (Bloc branch : branches(answers, blocs)) {
            if (!blocs.contains(branch)) {
                blocs.add(branch);
            }
        }
        return blocs;
    }

    /** The sets of blocs that hang together once another is taken out, such as all the sessions after one. */
    private static List<Bloc> branches(Answers answers, List<Bloc> blocs) {
        if (blocs.size() < 4 || blocs.size() > MOST_BRANCHING) {
            return List.of();
        }
        BitSet[] reach = new BitSet[blocs.size()];
        for (int b = 0; b < reach.length; b++) {
            BitSet answering = new BitSet();
            blocs.get(b).columns.stream()
                    .flatMap(j -> Arrays.stream(answers.columns().get(j).subjects()))
                    .forEach(answering::set);
            reach[b] = answering;
        }
        List<Bloc> branches = new ArrayList<>();
        for (int out = 0; out < reach.length; out++) {
            int[] parents = IntStream.range(0, reach.length).toArray();
            for (int a = 0; a < reach.length; a++) {
                for (int b = 0; b < a; b++) {
                    if (a != out && b != out && reach[a].intersects(reach[b])) {
                        parents[root(parents, a)] = root(parents, b);
                    }
                }
            }
            Map<Integer, BitSet> joined = new LinkedHashMap<>();
            for (int b = 0; b < reach.length; b++) {
                joined.computeIfAbsent(root(parents, b), key -> new BitSet()).or(blocs.get(b).columns);
            }
            // Besides the bloc taken out, there must be two branches.
            if (joined.size() > 2) {
                joined.values().forEach(columns -> branches.add(ofColumns(answers, columns)));
            }
        }
        return branches;
    }

    /** Some columns, with the subjects who give most of their answers there. */
    private static Bloc ofColumns(Answers answers, BitSet columns) {
        int[] votes = new int[answers.subjects().size()];
        for (int j = 0; j < answers.columns().size(); j++) {
            int vote = columns.get(j) ? 1 : -1;
            for (int subject : answers.columns().get(j).subjects()) {
                votes[subject] += vote;
            }
        }
        BitSet subjects = new BitSet();
        IntStream.range(0, votes.length).filter(i -> votes[i] > 0).forEach(subjects::set);
        return new Bloc(subjects, columns);
    }

    /** From one column's subjects: takes the columns that they mostly answer, their subjects likewise, and so on. */
    private static Bloc grow(Answers answers, int seed) {
        BitSet subjects = new BitSet();
        BitSet columns = new BitSet();
        Arrays.stream(answers.columns().get(seed).subjects()).forEach(subjects::set);
        for (int step = 0; step < GROWTH_STEPS; step++) {
            for (int j = 0; j < answers.columns().size(); j++) {
                int[] answering = answers.columns().get(j).subjects();
                // The first step is generous, since the seed may lack many of its bloc's subjects.
                columns.set(j, (step == 0 ? 4 : 2) * count(answering, subjects) > answering.length);
            }
            subjects = ofColumns(answers, columns).subjects;
        }
        return new Bloc(subjects, columns);
    }

    private static int count(int[] answering, BitSet subjects) {
        int count = 0;
        for (int subject : answering) {
            count += subjects.get(subject) ? 1 : 0;
        }
        return count;
    }

    private boolean isLoose(Answers answers) {
        long within = 0;
        long ties = 0;
        for (int j = 0; j < answers.columns().size(); j++) {
            int[] answering = answers.columns().get(j).subjects();
            int inside = count(answering, subjects);
            within += columns.get(j) ? inside : 0;
            ties += columns.get(j) ? answering.length - inside : inside;
        }
        return ties < MOST_TIES * Math.min(within, answers.cells() - within - ties);
    }

    /** The places of the bloc's scores and loadings in a lane. */
    public IntStream places(Layout layout, int lane) {
        return IntStream.concat(
                subjects.stream().map(i -> layout.score(lane, i)),
                columns.stream().map(j -> layout.loading(lane, j)));
    }
}
