package io.mcmc.api;

import java.util.Set;

/**
 * What a model asks of its formula beyond the usual.
 *
 * @param specialFunctions functions, such as {@code choicevar}, whose calls are kept out of the model matrix and handed
 *     to the model as {@link SpecialTerm}s
 */
public record DesignRules(Missing missing, Set<String> specialFunctions) {
    public static final DesignRules USUAL = missing(Missing.DROP_ROW);

    /** What becomes of a row that misses a value. */
    public enum Missing {
        /** It is left out, and the user is told that it was dropped. */
        DROP_ROW,
        /**
         * It is left out, and the user is told that it keeps its place in the series. The model sees to that, through
         * {@link Design#tableRow}.
         */
        LEAVE_GAP,
        /** It stays if it misses only the response, and is dropped otherwise. */
        KEEP_MISSING_RESPONSE
    }

    public DesignRules {
        specialFunctions = Set.copyOf(specialFunctions);
    }

    public static DesignRules missing(Missing missing) {
        return new DesignRules(missing, Set.of());
    }

    public static DesignRules special(String... functions) {
        return new DesignRules(Missing.DROP_ROW, Set.of(functions));
    }
}
