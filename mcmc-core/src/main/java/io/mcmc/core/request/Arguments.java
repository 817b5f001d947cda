package io.mcmc.core.request;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A command line, split into operands and options. An option takes the next word whatever that looks like, unless it is
 * a flag, which an empty label marks. Names are never abbreviated or clustered.
 *
 * @param unfinished the option that ends the line without its value, if one does
 */
public record Arguments(List<String> operands, Map<String, List<String>> given, Optional<String> unfinished) {
    /** Splits words. Whether the names are known is not checked here. */
    public static Arguments parse(List<String> words, List<Option<?>> declared) {
        Set<String> flags = new HashSet<>();
        for (Option<?> option : declared) {
            if (option.label().isEmpty()) {
                flags.add(option.name());
            }
        }
        List<String> operands = new ArrayList<>();
        Map<String, List<String>> given = new LinkedHashMap<>();
        Optional<String> unfinished = Optional.empty();
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String typed = rest.next();
            String word = typed.equals("-h") ? "--help" : typed;
            if (word.equals("--")) {
                rest.forEachRemaining(operands::add);
            } else if (!word.startsWith("--")) {
                operands.add(word);
            } else {
                int sign = word.indexOf('=');
                String name = word.substring(2, sign < 0 ? word.length() : sign);
                List<String> values = given.computeIfAbsent(name, absent -> new ArrayList<>());
                if (sign >= 0 || flags.contains(name)) {
                    values.add(sign >= 0 ? word.substring(sign + 1) : "true");
                } else if (rest.hasNext()) {
                    values.add(rest.next());
                } else {
                    unfinished = Optional.of(name);
                }
            }
        }
        return new Arguments(operands, given, unfinished);
    }

    /** Splits a line into words at white space, except inside single or double quotes. */
    public static List<String> split(String line) {
        return Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+")
                .matcher(line.replace("\\\n", " "))
                .results()
                .map(word -> word.group().replaceAll("'([^']*)'|\"([^\"]*)\"", "$1$2"))
                .toList();
    }

    /** The values of those options that are, or are not, among some. */
    public Map<String, List<String>> givenAmong(List<Option<?>> options, boolean among) {
        Map<String, List<String>> part = new LinkedHashMap<>();
        for (Map.Entry<String, List<String>> entry : given.entrySet()) {
            if (FitOptions.isAmong(options, entry.getKey()) == among) {
                part.put(entry.getKey(), entry.getValue());
            }
        }
        return part;
    }

    /** Checks every option against those declared. */
    public Options check(List<Option<?>> declared) {
        Map<String, List<String>> canonical = new LinkedHashMap<>();
        for (Map.Entry<String, List<String>> entry : given.entrySet()) {
            String name = entry.getKey();
            canonical.put(
                    FitOptions.isAmong(declared, FitOptions.canonical(name)) ? FitOptions.canonical(name) : name,
                    entry.getValue());
        }
        Options options = Options.of(declared, canonical);
        if (unfinished.isPresent()) {
            throw new InputException("--" + unfinished.get() + " needs a value.");
        }
        return options;
    }
}
