package io.mcmc.models.latent.measurement;

import io.mcmc.api.InputException;
import java.math.BigDecimal;

/**
 * One value of {@code --constrain}.
 *
 * @param sign 1 or -1 for a bound at 0, and 0 for an equality
 */
record Constraint(String text, String name, int sign, double value) {
    /** Reads from the right, since a label may hold anything. */
    static Constraint parse(String text) {
        int at = Math.max(text.lastIndexOf('='), Math.max(text.lastIndexOf('<'), text.lastIndexOf('>')));
        String name = text.substring(0, Math.max(0, at)).strip();
        double value = name.endsWith("]") ? number(text.substring(at + 1)) : Double.NaN;
        if (!Double.isFinite(value)) {
            throw new InputException("--constrain needs 'NAME[LABEL]>0', 'NAME[LABEL]<0' or 'NAME[LABEL]=NUMBER', in"
                    + " quotes, not '" + text + "'.");
        }
        int sign = text.charAt(at) == '=' ? 0 : text.charAt(at) == '>' ? 1 : -1;
        if (sign != 0 && value != 0) {
            throw new InputException(
                    "--constrain '" + text + "': a bound must be 0. Give a sign, or fix the value with =.");
        }
        return new Constraint(text, name, sign, value);
    }

    private static double number(String text) {
        try {
            return new BigDecimal(text.strip()).doubleValue();
        } catch (NumberFormatException notANumber) {
            return Double.NaN;
        }
    }

    /** Whether both can hold of one element. */
    boolean agreesWith(Constraint other) {
        return sign == other.sign ? value == other.value : sign * other.value + other.sign * value > 0;
    }
}
