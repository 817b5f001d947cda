package io.mcmc.core.foreign;

import io.mcmc.api.InputException;
import io.mcmc.api.Workers;
import io.mcmc.core.text.Failures;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** The format of BUGS, JAGS and coda: an index that gives each quantity's lines, and a file for each chain. */
final class CodaFiles {
    private static final Pattern INDEX = Pattern.compile("(?is)(.*)(?:index\\.txt|\\.ind)");
    private static final Pattern CHAIN = Pattern.compile("(?is)(.*?)(?:chain\\d+\\.txt|\\d*\\.out)");
    private static final Pattern ENTRY = Pattern.compile("(.*\\S)\\s+(\\d{1,9})\\s+(\\d{1,9})");

    /** A quantity's lines in each chain's file, counted from 1. */
    private record Entry(String name, int first, int last) {
        int length() {
            return last - first + 1;
        }
    }

    private CodaFiles() {}

    static boolean isIndex(Path file) {
        return stem(INDEX, file).isPresent();
    }

    static boolean belongs(Path file) {
        return isIndex(file) || stem(CHAIN, file).isPresent();
    }

    private static Optional<String> stem(Pattern pattern, Path file) {
        Matcher name = pattern.matcher(DrawFiles.fileName(file));
        return name.matches() ? Optional.of(name.group(1)) : Optional.empty();
    }

    /** Takes an index, some chains, or both. What is left out is looked for beside them, by the names' common start. */
    static List<ReadChain> read(List<Path> given, Workers workers) throws IOException {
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
        double[] values = values(file);
        Map<String, double[]> columns = new LinkedHashMap<>();
        for (Entry entry : entries) {
            if (entry.last() > values.length) {
                throw new InputException(file + " has " + values.length + " draws, but " + index + " puts "
                        + entry.name() + " on lines up to " + entry.last()
                        + ". It is cut short, or belongs to another index.");
            }
            columns.put(entry.name(), Arrays.copyOfRange(values, entry.first() - 1, entry.last()));
        }
        return new ReadChain(file, columns, Map.of());
    }

    private static double[] values(Path file) {
        DoubleStream.Builder values = DoubleStream.builder();
        try (BufferedReader in = Files.newBufferedReader(file, StandardCharsets.ISO_8859_1)) {
            int number = 1;
            for (String line = in.readLine(); line != null; line = in.readLine(), number++) {
                String text = line.strip();
                if (text.isEmpty()) {
                    continue;
                }
                int gap = Math.max(text.lastIndexOf(' '), text.lastIndexOf('\t'));
                OptionalDouble value = Numerals.parse(text.substring(gap + 1));
                if (gap < 0
                        || value.isEmpty()
                        || Numerals.parse(text.substring(0, gap).strip()).isEmpty()) {
                    throw new InputException(file + ", line " + number + " should hold an iteration and a value.");
                }
                values.add(value.getAsDouble());
            }
        } catch (IOException failure) {
            throw new InputException("Cannot read " + file + ": " + Failures.describe(failure) + ".", failure);
        }
        return values.build().toArray();
    }
}
