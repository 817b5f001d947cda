package io.mcmc.core.draws;

import io.mcmc.api.Draws;
import io.mcmc.api.Quantity;
import io.mcmc.core.table.Tables;
import io.mcmc.math.expression.Definition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Chosen quantities of some draws, and new ones computed from them. Nothing is read until it is asked for. */
public final class Selection {
    private Selection() {}

    /** The quantities at the given positions. */
    public static Draws of(Draws draws, List<Integer> positions) {
        List<Quantity> quantities = new ArrayList<>();
        for (int position : positions) {
            quantities.add(draws.quantities().get(position));
        }
        return draws.computed(List.copyOf(quantities), q -> draws.values(positions.get(q)));
    }

    /**
     * Quantities by name.
     *
     * @param more gives those that are left out by default; it is called only if a name is not among the stored ones
     * @param names exact names, or bare ones for all their elements; none stands for all that are stored
     * @param definitions each {@code NAME=EXPR} adds a quantity, and may use earlier ones
     */
    public static Draws of(Draws stored, Supplier<Optional<Draws>> more, List<String> names, List<String> definitions) {
        if (names.isEmpty() && definitions.isEmpty()) {
            return stored;
        }
        Set<String> wanted = new HashSet<>();
        names.forEach(name -> wanted.add(Tables.tidy(name)));
        List<Definition> parsed = new ArrayList<>();
        for (String text : definitions) {
            Definition definition = Definition.parse(text, "--derive");
            definition.expression().names().forEach(used -> wanted.add(used.name()));
            parsed.add(definition);
        }
        Catalogue known = new Catalogue(stored, more, wanted);
        List<String> derived = new ArrayList<>();
        for (Definition definition : parsed) {
            derived.add(known.define(definition));
        }
        Set<String> chosen = new LinkedHashSet<>();
        if (names.isEmpty()) {
            stored.quantities().forEach(quantity -> chosen.add(quantity.name()));
        }
        for (String name : names) {
            chosen.addAll(known.matching(name));
        }
        chosen.addAll(derived);
        List<Quantity> quantities = new ArrayList<>();
        List<Supplier<double[][]>> sources = new ArrayList<>();
        for (String name : chosen) {
            quantities.add(known.get(name).quantity());
            sources.add(known.get(name).values());
        }
        return stored.computed(List.copyOf(quantities), q -> sources.get(q).get());
    }

    /** A name without its index: {@code theta} for {@code theta[3]}. */
    public static String bareName(String name) {
        int bracket = name.indexOf('[');
        return bracket > 0 && name.endsWith("]") ? name.substring(0, bracket) : name;
    }
}
