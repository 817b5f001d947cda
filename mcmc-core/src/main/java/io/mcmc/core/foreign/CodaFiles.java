package io.mcmc.core.foreign;

import io.mcmc.api.Finding;
import io.mcmc.api.InputException;
import io.mcmc.api.Workers;
import io.mcmc.core.text.Failures;
import io.mcmc.diagnostics.text.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** The format of BUGS, JAGS and coda: an index that gives each quantity's lines, and a file for each chain. */
final class CodaFiles {
    private static final Pattern INDEX = Pattern.compile("(?is)(.*?)(?:[ _-]?index\\.txt|\\.ind)");

    /** JAGS's CODAchain1.txt, R2WinBUGS's coda1.txt, WinBUGS's "CODA for chain 1.txt", and STEM1.out. */
    private static final Pattern CHAIN =
            Pattern.compile("(?is)(.*?)(?:[ _-]?(?:(?:for )?chain[ _-]?)?0*[1-9]\\d*\\.txt|\\d*\\.out)");

    /** JAGS numbers 0 the index and the file of monitors that pool all chains, such as pD. */
    private static final Pattern POOLED = Pattern.compile("(?is)(.*?)(?:chain|index)0\\.txt");

    private static final Pattern ENTRY = Pattern.compile("(.*\\S)\\s+(\\d{1,9})\\s+(\\d{1,9})");

    /** A quantity's lines in each chain's file, counted from 1. */
    private record Entry(String name, int first, int last) {
        int length() {
            return last - first + 1;
        }

        double[] of(double[] lines) {
            return Arrays.copyOfRange(lines, first - 1, last);
        }
    }

    private CodaFiles() {}

    static boolean isIndex(Path file) {
        return stem(INDEX, file).isPresent();
    }

    /** A numbered text file may as well be a table, unless its name says otherwise or an index lies beside it. */
    static boolean belongs(Path file) throws IOException {
        return isIndex(file)
                || stem(POOLED, file).isPresent()
                || DrawFiles.fileName(file).matches("(?is).*(chain\\d+\\.txt|\\.out)")
                || !beside(file, CHAIN, INDEX).isEmpty();
    }

    private static Optional<String> stem(Pattern pattern, Path file) {
        Matcher name = pattern.matcher(DrawFiles.fileName(file));
        return name.matches() ? Optional.of(name.group(1).toLowerCase(Locale.ROOT)) : Optional.empty();
    }

    /** Takes an index, some chains, or both. What is left out is looked for beside them, by the names' common start. */
    static List<ReadChain> read(List<Path> named, List<Finding> remarks, Workers workers) throws IOException {
        List<Path> given =
                named.stream().filter(file -> stem(POOLED, file).isEmpty()).toList();
        if (given.isEmpty()) {
            throw new InputException(
                    named.get(0) + " holds monitors that pool all chains, and so no chain. Name CODAindex.txt.");
        }
        List<Path> indices = given.stream().filter(CodaFiles::isIndex).toList();
        List<Path> others = given.stream().filter(file -> !isIndex(file)).toList();
        List<Path> found = indices.isEmpty() ? beside(others.get(0), CHAIN, INDEX) : indices;
        if (found.size() != 1) {
            throw new InputException("CODA draws need one index file, such as CODAindex.txt, but " + given.get(0)
                    + " comes with " + found.size() + ". Name the index, and then the chains' files.");
        }
        Path index = found.get(0);
        List<Path> files = others.isEmpty() ? beside(index, INDEX, CHAIN) : others;
        if (files.isEmpty()) {
            throw new InputException(
                    index + " has no chain beside it, such as CODAchain1.txt. Name the chains' files after it.");
        }
        List<String> pooled =
                beside(index, INDEX, POOLED).stream().map(DrawFiles::fileName).toList();
        remarks.addAll(
                Words.finding(Finding.Severity.NOTE, "Left out, as monitors that pool all chains: ", pooled, "."));
        List<Entry> entries = entries(index);
        ReadChain[] chains = new ReadChain[files.size()];
        workers.forEach(chains.length, i -> chains[i] = chain(files.get(i), index, entries));
        return List.of(chains);
    }

    private static List<Path> beside(Path file, Pattern own, Pattern wanted) throws IOException {
        Optional<String> stem = stem(own, file);
        return DrawFiles.inFolder(file.resolveSibling(".")).stream()
                .filter(other -> stem.isPresent() && stem(wanted, other).equals(stem))
                .map(other -> file.resolveSibling(DrawFiles.fileName(other)))
                .toList();
    }

    private static List<Entry> entries(Path index) throws IOException {
        Map<String, Entry> entries = new LinkedHashMap<>();
        List<String> lines = new String(Files.readAllBytes(index), StandardCharsets.UTF_8)
                .lines()
                .toList();
        for (int line = 0; line < lines.size(); line++) {
            if (!lines.get(line).isBlank()) {
                String place = index + ", line " + (line + 1);
                Entry entry = entry(lines.get(line).strip(), place);
                if (entries.put(entry.name(), entry) != null) {
                    throw new InputException(place + " repeats the name '" + entry.name() + "'.");
                }
            }
        }
        List<Entry> all = List.copyOf(entries.values());
        if (all.isEmpty()) {
            throw new InputException(index + " names no quantity.");
        }
        for (Entry entry : all) {
            if (entry.length() != all.get(0).length()) {
                throw new InputException(index + " gives " + all.get(0).name() + " "
                        + all.get(0).length() + " draws but " + entry.name() + " " + entry.length()
                        + ". Monitor all quantities over the same iterations, or take one out of the index.");
            }
        }
        return all;
    }

    private static Entry entry(String line, String place) {
        Matcher parts = ENTRY.matcher(line);
        if (parts.matches()) {
            String name = parts.group(1);
            boolean quoted = name.length() > 1 && name.startsWith("\"") && name.endsWith("\"");
            Entry entry = new Entry(
                    quoted ? name.substring(1, name.length() - 1).replace("\\\"", "\"") : name,
                    Integer.parseInt(parts.group(2)),
                    Integer.parseInt(parts.group(3)));
            if (entry.first() > 0 && entry.length() > 0) {
                return entry;
            }
        }
        throw new InputException(place + " should hold a name, and the first and last line of its draws.");
    }

    private static ReadChain chain(Path file, Path index, List<Entry> entries) {
        Lines lines = lines(file);
        Map<String, double[]> columns = new LinkedHashMap<>();
        Entry first = entries.get(0);
        for (Entry entry : entries) {
            if (entry.last() > lines.values().length) {
                throw new InputException(file + " has " + lines.values().length + " draws, but " + index + " puts "
                        + entry.name() + " on lines up to " + entry.last()
                        + ". It is cut short, or belongs to another index.");
            }
            if (!Arrays.equals(entry.of(lines.iterations()), first.of(lines.iterations()))) {
                throw new InputException(file + ", line " + entry.first() + ": " + entry.name()
                        + " has other iterations than " + first.name()
                        + ". Monitor all quantities over the same iterations, with the index of these files.");
            }
            columns.put(entry.name(), entry.of(lines.values()));
        }
        Iterations.requireEvenSteps(first.of(lines.iterations()), i -> file + ", line " + (first.first() + i));
        return new ReadChain(file, columns, Map.of(), Map.of());
    }

    private record Lines(double[] iterations, double[] values) {}

    private static Lines lines(Path file) {
        DoubleStream.Builder iterations = DoubleStream.builder();
        DoubleStream.Builder values = DoubleStream.builder();
        try (LastLine bytes = new LastLine(Files.newInputStream(file));
                BufferedReader in = new BufferedReader(new InputStreamReader(bytes, StandardCharsets.ISO_8859_1))) {
            int number = 1;
            for (String line = in.readLine(); line != null; line = in.readLine(), number++) {
                String text = line.strip();
                if (text.isEmpty()) {
                    continue;
                }
                int gap = Math.max(text.lastIndexOf(' '), text.lastIndexOf('\t'));
                OptionalDouble iteration =
                        Numerals.parse(text.substring(0, Math.max(0, gap)).strip());
                OptionalDouble value = Numerals.parse(text.substring(gap + 1));
                if (iteration.isEmpty() || value.isEmpty()) {
                    throw new InputException(file + ", line " + number + " should hold an iteration and a value.");
                }
                iterations.add(iteration.getAsDouble());
                values.add(value.getAsDouble());
            }
            bytes.requireEnded(file);
        } catch (IOException failure) {
            throw new InputException("Cannot read " + file + ": " + Failures.describe(failure) + ".", failure);
        }
        return new Lines(iterations.build().toArray(), values.build().toArray());
    }
}
