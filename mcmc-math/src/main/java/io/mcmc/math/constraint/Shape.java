package io.mcmc.math.constraint;

import io.mcmc.api.Quantity;
import io.mcmc.api.Support;
import io.mcmc.math.autodiff.Var;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * How a parameter's elements are named: {@code x}, {@code x[2]} or {@code x[2,1]}, column after column.
 *
 * @param indices how many a name has
 */
record Shape(int indices, int rows, int columns) {
    static final Shape SCALAR = new Shape(0, 1, 1);

    Shape {
        if (rows < 1 || columns < 1) {
            throw new IllegalArgumentException("a parameter's size must be at least 1, not " + Math.min(rows, columns));
        }
    }

    static Shape vector(int size) {
        return new Shape(1, size, 1);
    }

    static Shape matrix(int rows, int columns) {
        return new Shape(2, rows, columns);
    }

    int size() {
        return Math.multiplyExact(rows, columns);
    }

    /** @param ranges of each element; null for one that is fixed */
    List<Quantity> quantities(String name, IntFunction<@Nullable Support> ranges) {
        List<Quantity> quantities = new ArrayList<>();
        for (int at = 0; at < size(); at++) {
            String element = indices == 0
                    ? name
                    : name + "[" + (at % rows + 1) + (indices == 1 ? "" : "," + (at / rows + 1)) + "]";
            Support range = ranges.apply(at);
            quantities.add(range == null ? Quantity.constant(element) : Quantity.within(element, range));
        }
        return quantities;
    }

    /** Returns an argument that must be a scalar, or have an element for each of the parameter's. */
    Var matching(Var argument, String what) {
        if (argument.size() != 1 && argument.size() != size()) {
            throw new IllegalArgumentException(
                    "the " + what + " has " + argument.size() + " elements for a parameter of " + size());
        }
        return argument;
    }

    /** An element of such an argument. */
    static double element(double[] argument, int at) {
        return argument[argument.length == 1 ? 0 : at];
    }
}
