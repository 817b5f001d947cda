package io.mcmc.math.regression;

import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The change from a design's columns Z to centred ones Z T, which do not depend on any variable's origin. A plain column
 * loses its mean, if there is an intercept or a full set of indicators. A product or a power loses its least-squares
 * fit on the columns of lower degree, which is all that a shift can add to it. The determinant of T is 1.
 *
 * @param toWritten T, which takes the effects of the centred columns to those of the columns as written
 * @param toCentred its inverse
 */
public record Centring(double[][] toWritten, double[][] toCentred) {
    /** Two columns that differ by less than this share of their size differ by rounding. */
    private static final double ROUNDING = 1e-13;

    /** What raises a column's degree, as R names it: an interaction, a product of names, a power, or a raw polynomial. */
    private static final Pattern FACTOR = Pattern.compile(
            ":|(?<![( ][\\d.]{1,20} ?)\\*(?! ?[\\d.])|\\^ ?(\\d{1,2})(?![\\d.])|raw ?= ?T\\w*\\)(\\d{1,2}(?:\\.\\d{1,2})*)");

    public static Centring none(int width) {
        return new Centring(Matrices.identity(width), Matrices.identity(width));
    }

    public static Centring of(List<String> names, List<double[]> columns) {
        int width = columns.size();
        int[] degrees = degrees(names, columns);
        double[][] weights = Matrices.identity(width);
        List<Combination> lower = new ArrayList<>();
        List<Combination> constant = new ArrayList<>();
        for (int degree = 0; degree <= Arrays.stream(degrees).max().orElse(0); degree++) {
            List<Combination> fitOn = degree == 1 ? constant : List.copyOf(lower);
            for (int j = 0; j < width; j++) {
                if (degrees[j] == degree) {
                    Combination written = new Combination(columns.get(j), weights[j]);
                    Combination centred = written.less(fitOn);
                    weights[j] = written.leaves(centred) ? centred.weights : written.weights;
                    Combination rest = centred.less(lower);
                    if (written.leaves(rest)) {
                        lower.add(rest);
                    }
                    if (degree == 0) {
                        constant = List.of(constant.isEmpty() ? written : written.plus(1, constant.get(0)));
                    }
                }
            }
        }
        return ofNumbers(Arrays.stream(weights).flatMapToDouble(Arrays::stream).toArray());
    }

    /** T, column by column. */
    public double[] numbers() {
        return Arrays.stream(Matrices.transpose(toWritten))
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    /** The inverse of {@link #numbers}. */
    public static Centring ofNumbers(double[] numbers) {
        int width = (int) Math.round(Math.sqrt(numbers.length));
        double[][] columns = new double[width][];
        Arrays.setAll(columns, j -> Arrays.copyOfRange(numbers, j * width, (j + 1) * width));
        double[][] toWritten = Matrices.transpose(columns);
        // N = I - T is nilpotent, so the inverse is the finite sum of its powers.
        double[][] nilpotent = Matrices.shifted(-1, toWritten, -1);
        double[][] inverse = Matrices.identity(width);
        for (int power = 1; power < width; power++) {
            inverse = Matrices.shifted(1, Matrices.times(nilpotent, inverse), 1);
        }
        return new Centring(toWritten, inverse);
    }

    public boolean isNone() {
        return Arrays.stream(Matrices.shifted(1, toWritten, -1)).allMatch(row -> Matrices.norm(row) == 0);
    }

    /** Z T. */
    public List<double[]> apply(List<double[]> columns) {
        if (isNone()) {
            return columns;
        }
        List<double[]> centred = new ArrayList<>();
        for (double[] weights : Matrices.transpose(toWritten)) {
            double[] column = new double[columns.get(0).length];
            for (int j = 0; j < weights.length; j++) {
                Kernels.axpy(weights[j], columns.get(j), column, 0, column.length);
            }
            centred.add(column);
        }
        return centred;
    }

    /** The places of the intercept, or of adjacent indicators that sum to 1 in every row; empty if there are none. */
    public static int[] constantColumns(List<double[]> columns) {
        for (int first = 0; first < columns.size(); first++) {
            double[] sum = new double[columns.get(first).length];
            for (int last = first; last < columns.size() && isIndicator(columns.get(last)); last++) {
                Kernels.axpy(1, columns.get(last), sum, 0, sum.length);
                if (Arrays.stream(sum).allMatch(value -> value == 1)) {
                    return IntStream.rangeClosed(first, last).toArray();
                }
            }
        }
        return new int[0];
    }

    private static boolean isIndicator(double[] column) {
        return Arrays.stream(column).allMatch(value -> value == 0 || value == 1);
    }

    /** How many variables each column multiplies: by its name, or by its values if they show more. */
    static int[] degrees(List<String> names, List<double[]> columns) {
        int[] degrees = names.stream().mapToInt(Centring::degree).toArray();
        for (int j : constantColumns(columns)) {
            degrees[j] = 0;
        }
        for (int k = 0; k < degrees.length; k++) {
            for (int i = 0; i < degrees.length; i++) {
                for (int j = 0; j <= i; j++) {
                    boolean raises = i != k && j != k && degrees[k] > 0 && degrees[i] + degrees[j] > degrees[k];
                    if (raises && isProduct(columns.get(k), columns.get(i), columns.get(j))) {
                        degrees[k] = degrees[i] + degrees[j];
                    }
                }
            }
        }
        return degrees;
    }

    private static int degree(String name) {
        int degree = 1;
        Matcher factor = FACTOR.matcher(name);
        while (factor.find()) {
            String powers = factor.group(1) != null ? factor.group(1) : factor.group(2);
            degree += powers == null
                    ? 1
                    : Arrays.stream(powers.split("\\."))
                                    .mapToInt(Integer::parseInt)
                                    .sum()
                            - 1;
        }
        return Math.max(1, degree);
    }

    private static boolean isProduct(double[] column, double[] x, double[] y) {
        return IntStream.range(0, column.length)
                .allMatch(i -> Math.abs(column[i] - x[i] * y[i]) <= ROUNDING * Math.abs(column[i]));
    }

    /** A weighted sum of the written columns. */
    private record Combination(double[] values, double[] weights) {
        Combination plus(double multiple, Combination other) {
            return new Combination(
                    Matrices.plus(values, multiple, other.values), Matrices.plus(weights, multiple, other.weights));
        }

        /** What is left by a fit on orthogonal columns. */
        Combination less(List<Combination> orthogonal) {
            Combination rest = this;
            for (Combination other : orthogonal) {
                double norm = Matrices.norm(other.values);
                rest = rest.plus(-Matrices.dot(rest.values, Matrices.scaled(1 / norm, other.values)) / norm, other);
            }
            return rest;
        }

        boolean leaves(Combination rest) {
            return Matrices.norm(rest.values) > ROUNDING * Matrices.norm(values);
        }
    }
}
