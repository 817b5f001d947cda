package io.mcmc.math.regression;

import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.linalg.Qr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Moves a {@link WeakPrior} from each product or power to what is left of it after least squares on the columns of
 * lower degree. A shift of a variable's origin adds only such columns to it, so the prior does not depend on the origin.
 */
public final class Products {
    /** What raises a column's degree, as R names it: an interaction, a product of names, a power, or a raw polynomial. */
    private static final Pattern FACTOR = Pattern.compile(
            ":|(?<![( ][\\d.]{1,20} ?)\\*(?! ?[\\d.])|\\^ ?(\\d{1,2})(?![\\d.])|raw ?= ?T\\w*\\)(\\d{1,2}(?:\\.\\d{1,2})*)");

    /** A remainder under this share of its column is rounding error, with a few digits to spare. */
    private static final double ROUNDING = 1e-11;

    /** An orthonormal basis of the remainders so far, and each of its vectors' weights on those remainders. */
    private final List<double[]> basis = new ArrayList<>();

    private final List<double[]> weights = new ArrayList<>();

    private Products() {}

    /** The preset of these predictors, so moved. Without a product or a power it is returned as it is. */
    public static WeakPrior apart(WeakPrior preset, Predictors x) {
        int width = x.names().size();
        boolean centred = x.design().hasIntercept();
        int[] degrees = new int[width];
        Arrays.setAll(degrees, j -> centred && j == 0 ? 0 : degree(x.names().get(j)));
        if (Arrays.stream(degrees).allMatch(degree -> degree < 2)) {
            return preset;
        }
        double[][] shares = Matrices.transpose(preset.combinations());
        double[] sds = preset.sds().clone();
        Products lower = new Products();
        for (int degree : Arrays.stream(degrees).distinct().sorted().toArray()) {
            double[][] remainders = new double[width][];
            for (int j = 0; j < width; j++) {
                if (degrees[j] != degree) {
                    continue;
                }
                double[] column = x.columns()[j];
                double[] share = new double[width];
                double[] left = lower.remainder(column, share);
                if (Matrices.norm(left) > ROUNDING * Matrices.norm(column)) {
                    remainders[j] = left;
                    share[j] = 1;
                    shares[j] = share;
                    if (degree > 1) {
                        String name = x.names().get(j);
                        sds[j] *= WeakPrior.spread(column, centred, name) / WeakPrior.spread(left, centred, name);
                    }
                }
            }
            for (int j = 0; j < width; j++) {
                if (remainders[j] != null) {
                    lower.add(remainders[j], j, width);
                }
            }
        }
        return triangular(new WeakPrior(Matrices.transpose(shares), preset.means(), sds));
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

    /** Takes the basis out of a column, twice against cancellation, and adds what was taken to the shares. */
    private double[] remainder(double[] column, double[] shares) {
        double[] left = column;
        for (int pass = 0; pass < 2; pass++) {
            for (int k = 0; k < basis.size(); k++) {
                double along = Matrices.dot(basis.get(k), left);
                left = Matrices.plus(left, -along, basis.get(k));
                for (int j = 0; j < shares.length; j++) {
                    shares[j] += along * weights.get(k)[j];
                }
            }
        }
        return left;
    }

    private void add(double[] column, int index, int width) {
        double[] shares = new double[width];
        double[] left = remainder(column, shares);
        double length = Matrices.norm(left);
        if (length > ROUNDING * Matrices.norm(column)) {
            shares[index] -= 1;
            basis.add(Matrices.scaled(1 / length, left));
            weights.add(Matrices.scaled(-1 / length, shares));
        }
    }

    /** The same prior with each coefficient's sum over later ones only, which fails if a power precedes its base. */
    private static WeakPrior triangular(WeakPrior prior) {
        int width = prior.sds().length;
        double[][] root = new double[width][];
        boolean ordered = true;
        for (int j = 0; j < width; j++) {
            root[j] = Matrices.scaled(1 / prior.sds()[j], prior.combinations()[j]);
            ordered &= Arrays.stream(root[j], 0, j).allMatch(weight -> weight == 0);
        }
        if (ordered) {
            return prior;
        }
        double[][] lower = Qr.factor(Matrices.transpose(root)).rows();
        WeakPrior turned = new WeakPrior(new double[width][width], prior.means(), new double[width]);
        for (int j = 0; j < width; j++) {
            turned.sds()[j] = 1 / Math.abs(lower[j][j]);
            for (int k = j; k < width; k++) {
                turned.combinations()[j][k] = lower[k][j] / lower[j][j];
            }
        }
        return turned;
    }
}
