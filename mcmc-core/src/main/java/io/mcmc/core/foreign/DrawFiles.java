package io.mcmc.core.foreign;

import io.mcmc.api.Draws;
import io.mcmc.api.Finding;
import io.mcmc.api.InputException;
import io.mcmc.api.Quantity;
import io.mcmc.api.Workers;
import io.mcmc.core.text.Failures;
import io.mcmc.diagnostics.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds out which files hold draws and in what format, and joins their chains. */
public final class DrawFiles {
    private DrawFiles() {}

    /** Reads tidy CSV, CmdStan CSV or CODA files, or folders of them. */
    public static Sample read(List<Path> paths, Workers workers) {
        if (paths.isEmpty()) {
            throw new InputException("Give at least one file of draws.");
        }
        List<Finding> remarks = new ArrayList<>();
        try {
            List<Path> files = new ArrayList<>();
            for (Path path : paths) {
                files.addAll(expand(path, remarks));
            }
            List<ReadChain> chains = new ArrayList<>();
            boolean coda = false;
            for (Path file : files) {
                coda |= CodaFiles.belongs(file);
            }
            if (coda) {
                chains.addAll(CodaFiles.read(files, remarks, workers));
            } else {
                for (Path file : files) {
                    chains.addAll(CsvDraws.read(file, remarks, workers));
                }
            }
            String name = paths.get(0) + (paths.size() > 1 ? " and " + (paths.size() - 1) + " more" : "");
            return join(name, chains, remarks.stream().distinct().toList());
        } catch (IOException failure) {
            throw new InputException("Cannot read the draws: " + Failures.describe(failure) + ".", failure);
        }
    }

    private static List<Path> expand(Path path, List<Finding> remarks) throws IOException {
        if (!Files.exists(path)) {
            throw new InputException("There is no run or file " + path + ".");
        }
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        List<Path> all = inFolder(path);
        List<Path> coda = all.stream().filter(CodaFiles::isIndex).toList();
        List<Path> files = coda.isEmpty()
                ? all.stream()
                        .filter(file -> file.toString().matches("(?is).*\\.csv(\\.gz)?"))
                        .toList()
                : coda;
        if (files.isEmpty()) {
            throw new InputException(path + " is not a run, and holds no CSV or CODA files of draws.");
        }
        List<String> names = files.stream().map(DrawFiles::fileName).toList();
        remarks.addAll(Words.finding(Finding.Severity.NOTE, "The draws were read through ", names, "."));
        return files;
    }

    /** A folder's files, with {@code chain2} before {@code chain10}. */
    static List<Path> inFolder(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted(Comparator.comparingInt(
                                    (Path file) -> file.toString().length())
                            .thenComparing(Path::toString))
                    .toList();
        }
    }

    static String fileName(Path file) {
        return String.valueOf(file.getFileName());
    }

    private static Sample join(String name, List<ReadChain> chains, List<Finding> remarks) {
        ReadChain first = chains.get(0);
        if (first.columns().isEmpty()) {
            throw new InputException(first.file() + " has no column of draws.");
        }
        for (ReadChain chain : chains) {
            requireColumns(first, chain);
            requireColumns(chain, first);
        }
        List<Quantity> quantities = new ArrayList<>();
        double[][][] values = new double[first.columns().size()][][];
        for (String column : first.columns().keySet()) {
            double[][] own =
                    chains.stream().map(chain -> chain.columns().get(column)).toArray(double[][]::new);
            values[quantities.size()] = own;
            quantities.add(Quantity.real(column));
        }
        boolean recorded = chains.stream().anyMatch(chain -> !chain.statistics().isEmpty());
        List<Map<String, Double>> statistics =
                recorded ? chains.stream().map(ReadChain::statistics).toList() : List.of();
        Draws draws = Draws.of(quantities, values);
        return new Sample(name, draws, statistics, SamplerColumns.transitions(chains, draws), remarks);
    }

    private static void requireColumns(ReadChain model, ReadChain other) {
        for (String column : model.columns().keySet()) {
            if (!other.columns().containsKey(column)) {
                throw new InputException(model.file() + " has '" + column + "' but " + other.file()
                        + " has not. Give only the chains of one fit.");
            }
        }
    }
}
