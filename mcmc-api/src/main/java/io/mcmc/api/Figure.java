package io.mcmc.api;

import java.util.List;

/**
 * A figure described as data: the core chooses sizes, ticks and fonts, and makes one legend of all labelled layers.
 *
 * @param name what users type to plot it: lower case, with hyphens between words
 * @param columns how many panels stand side by side
 */
public record Figure(String name, String title, int columns, List<Panel> panels) {
    public Figure {
        panels = List.copyOf(panels);
        if (columns < 1 || panels.isEmpty()) {
            throw new IllegalArgumentException("figure " + name + " needs at least one column and one panel");
        }
    }

    /** A figure of one panel. */
    public static Figure of(String name, String title, Axis x, Axis y, Layer... layers) {
        return new Figure(name, title, 1, List.of(new Panel("", x, y, List.of(layers))));
    }

    /** One pair of axes. Later layers are drawn over earlier ones; the title may be empty. */
    public record Panel(String title, Axis x, Axis y, List<Layer> layers) {
        public Panel {
            layers = List.copyOf(layers);
        }
    }

    /**
     * A scale. An end that is NaN follows the data.
     *
     * @param categories if not empty, the names of positions 0, 1 and so on, from the left or from the top
     */
    public record Axis(String label, double lower, double upper, boolean logarithmic, List<String> categories) {
        public Axis {
            categories = List.copyOf(categories);
        }

        public static Axis linear(String label) {
            return new Axis(label, Double.NaN, Double.NaN, false, List.of());
        }

        public static Axis log(String label) {
            return new Axis(label, Double.NaN, Double.NaN, true, List.of());
        }

        public static Axis named(String label, List<String> categories) {
            return new Axis(label, Double.NaN, Double.NaN, false, categories);
        }

        public Axis between(double from, double to) {
            return new Axis(label, from, to, logarithmic, categories);
        }
    }
}
