package io.mcmc.math.regression;

import io.mcmc.api.Option;
import io.mcmc.api.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A default of an MCMCpack function that is not ours. Options are written as on the command line.
 *
 * @param text whole sentences but for the first one's subject, which is the function
 * @param lead the words before the options
 * @param options each a name with its value, or a bare name where the function has no default
 * @param alternatives any of which also settles the matter: {@code --nu}, {@code --prior weak}, or {@code --prior sigma}
 *     for a prior of that name
 * @param precision the coefficients' prior precision that the options state, or 0 if they are about something else
 */
public record Difference(String text, String lead, List<String> options, List<String> alternatives, double precision) {
    /** A default that the options restore. */
    public static Difference restoredBy(String text, String... options) {
        return new Difference(text, "To restore it, add", List.of(options), List.of(), 0);
    }

    /** A default that is improper, wrong or not to be had, as the text must say. */
    public static Difference nearest(String text, String... options) {
        return new Difference(text, "For the nearest, add", List.of(options), List.of(), 0);
    }

    /** Arguments that the function requires, and that have a default here. */
    public static Difference required(String what, String ours, String... options) {
        return new Difference(
                "has no default prior for " + what + "; here it is " + ours + ".",
                "To state one as in R, give values for",
                List.of(options),
                List.of(),
                0);
    }

    public Difference unless(String... settling) {
        return new Difference(text, lead, options, List.of(settling), precision);
    }

    /** Marks the options as this precision for every coefficient, so that those with a stated prior can be spared. */
    public Difference ofCoefficients(double theirs) {
        return new Difference(text, lead, options, alternatives, theirs);
    }

    /** What to tell the user, with only those options that are not given yet; nothing if the matter is settled. */
    Optional<String> notice(Options given, List<String> coefficients) {
        for (String alternative : alternatives) {
            if (isGiven(given, alternative)) {
                return Optional.empty();
            }
        }
        List<String> missing = new ArrayList<>();
        for (String option : options) {
            if (!isGiven(given, option.split(" ", 2)[0])) {
                missing.add(option);
            }
        }
        if (precision > 0 && !missing.isEmpty()) {
            List<String> each = new ArrayList<>();
            for (String name : coefficients) {
                each.add(isGiven(given, "--prior " + name) ? "0" : Settings.format(precision));
            }
            if (each.contains("0")) {
                boolean allStated = !each.contains(Settings.format(precision));
                missing = allStated ? List.of() : List.of("--B0 " + String.join(",", each));
            }
        }
        return missing.isEmpty() ? Optional.empty() : Optional.of(text + " " + lead + " " + String.join(" ", missing));
    }

    private static boolean isGiven(Options given, String typed) {
        String[] words = typed.substring(2).split(" ", 2);
        Option<List<String>> option = Option.repeated(words[0], "", "");
        if (!given.isGiven(option) || words.length == 1) {
            return given.isGiven(option);
        }
        for (String value : given.get(option)) {
            if (value.strip().startsWith(words[1])) {
                String rest = value.strip().substring(words[1].length()).strip();
                if (rest.isEmpty() || rest.startsWith("=")) {
                    return true;
                }
            }
        }
        return false;
    }
}
