package io.mcmc.models.popdyn.survival;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rates of which the data know only the products with one shared rate. With many animals that is a thin, curved ridge.
 * It is straightened by sampling the products, and the shared rate's place between the largest of them and 1.
 */
record Ridge(int shared, int[] partners) {

    /** The ridges of the last interval, if both rates vary with time. */
    static List<Ridge> of(Rate survival, Rate capture) {
        if (!survival.byTime() || !capture.byTime()) {
            return List.of();
        }
        int last = survival.intervals() - 1;
        if (survival.byGroup() == capture.byGroup()) {
            return IntStream.range(0, survival.groupCount())
                    .mapToObj(group ->
                            new Ridge(survival.position(group, last), new int[] {capture.position(group, last)}))
                    .toList();
        }
        Rate grouped = survival.byGroup() ? survival : capture;
        return List.of(new Ridge(
                (survival.byGroup() ? capture : survival).position(0, last),
                IntStream.range(0, grouped.groupCount())
                        .map(group -> grouped.position(group, last))
                        .toArray()));
    }

    IntStream members() {
        return IntStream.concat(IntStream.of(shared), Arrays.stream(partners));
    }

    private int largest(double[] values) {
        int largest = partners[0];
        for (int partner : partners) {
            largest = values[partner] > values[largest] ? partner : largest;
        }
        return largest;
    }

    /** Turns the place and the products into rates, in place, and returns the log Jacobian. */
    double toRates(double[] values) {
        double floor = values[largest(values)];
        values[shared] = floor + (1 - floor) * values[shared];
        for (int partner : partners) {
            values[partner] /= values[shared];
        }
        return Math.log(1 - floor) - partners.length * Math.log(values[shared]);
    }

    /** The inverse of {@link #toRates}. */
    void toProducts(double[] values) {
        for (int partner : partners) {
            values[partner] *= values[shared];
        }
        double floor = values[largest(values)];
        values[shared] = (values[shared] - floor) / (1 - floor);
    }

    /** Turns a gradient in the rates into that in the place and products, the Jacobian's included. */
    void pullBack(double[] products, double[] rates, double[] gradient) {
        double inShared = gradient[shared] - partners.length / rates[shared];
        for (int partner : partners) {
            gradient[partner] /= rates[shared];
            inShared -= gradient[partner] * rates[partner];
        }
        int largest = largest(products);
        gradient[largest] += inShared * (1 - products[shared]) - 1 / (1 - products[largest]);
        gradient[shared] = inShared * (1 - products[largest]);
    }
}
