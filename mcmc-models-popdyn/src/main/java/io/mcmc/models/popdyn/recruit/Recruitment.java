package io.mcmc.models.popdyn.recruit;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.simd.Elementary;
import java.util.Arrays;

/** The likelihood of recruits given spawners. Its values are alpha, beta, sigma and, for AR(1) residuals, rho. */
final class Recruitment {
    static final int ALPHA = 0;
    static final int BETA = 1;
    static final int SIGMA = 2;
    static final int RHO = 3;

    private final Broods broods;
    private final Curve curve;
    private final boolean correlated;
    private final double[] spawners;
    private final double[] logRatios;
    private final double constant;
    private final Line line;

    /** The least-squares line of log(R / S) on S, which is sufficient for Ricker's curve with independent residuals. */
    private record Line(double meanSpawners, double meanRatio, double spread, double slope, double residualSquares) {
        static Line of(double[] x, double[] y) {
            double meanX = Moments.mean(x);
            double meanY = Moments.mean(y);
            double[] dx = Arrays.stream(x).map(each -> each - meanX).toArray();
            double[] dy = Arrays.stream(y).map(each -> each - meanY).toArray();
            double slope = Matrices.dot(dx, dy) / Matrices.dot(dx, dx);
            double[] residuals = Matrices.plus(dy, -slope, dx);
            return new Line(meanX, meanY, Matrices.dot(dx, dx), slope, Matrices.dot(residuals, residuals));
        }
    }

    Recruitment(Broods broods, Curve curve, boolean correlated) {
        this.broods = broods;
        this.curve = curve;
        this.correlated = correlated;
        spawners = broods.spawners();
        logRatios = broods.logRatios();
        constant =
                -Arrays.stream(broods.recruits()).map(Math::log).sum() - broods.size() * StandardNormal.LOG_NORMALISER;
        line = Line.of(spawners, logRatios);
    }

    Broods broods() {
        return broods;
    }

    Curve curve() {
        return curve;
    }

    double rho(double[] values) {
        return correlated ? values[RHO] : 0;
    }

    /** The median of the recruits that so many spawners give. */
    double median(double alpha, double beta, double spawning) {
        return alpha * spawning * Elementary.exp(-curve.loss(beta * spawning));
    }

    double residual(double logAlpha, double beta, int brood) {
        return logRatios[brood] - logAlpha + curve.loss(beta * spawners[brood]);
    }

    /** The correlation of a brood's residual with the one before; 0 for the first. */
    double carried(double rho, int brood) {
        return brood == 0 || rho == 0 ? 0 : Math.pow(rho, gap(brood));
    }

    private int gap(int brood) {
        return broods.years()[brood] - broods.years()[brood - 1];
    }

    /** The variance of a residual given the one before, over sigma squared. */
    static double inflation(double rho, double carried) {
        return (1 - carried * carried) / (1 - rho * rho);
    }

    /** Returns the log likelihood, and adds its gradient. */
    double logLikelihood(double[] values, double[] gradient) {
        double[] slopes = new double[RHO + 1];
        double sigma = values[SIGMA];
        double logAlpha = Elementary.log(values[ALPHA]);
        double squares = curve == Curve.RICKER && !correlated
                ? squaresFromLine(logAlpha, values[BETA], slopes)
                : squares(logAlpha, values[BETA], rho(values), slopes);
        double precision = 1 / (sigma * sigma);
        gradient[ALPHA] -= precision * slopes[ALPHA] / values[ALPHA];
        gradient[BETA] -= precision * slopes[BETA];
        gradient[SIGMA] += (precision * squares - spawners.length) / sigma;
        double logLikelihood = constant - spawners.length * Elementary.log(sigma) - precision * squares / 2;
        if (correlated) {
            gradient[RHO] -= precision * slopes[RHO];
            logLikelihood += logScale(values[RHO], gradient);
        }
        return logLikelihood;
    }

    /** The sum of squared residuals. The slopes are those of half of it, in log alpha and beta. */
    private double squaresFromLine(double logAlpha, double beta, double[] slopes) {
        double atMean = line.meanRatio - logAlpha + beta * line.meanSpawners;
        double tilt = line.slope + beta;
        slopes[ALPHA] = -spawners.length * atMean;
        slopes[BETA] = spawners.length * atMean * line.meanSpawners + line.spread * tilt;
        return line.residualSquares + spawners.length * atMean * atMean + line.spread * tilt * tilt;
    }

    /** The sum of squared innovations, each over its inflation, with the slopes of half of it. */
    private double squares(double logAlpha, double beta, double rho, double[] slopes) {
        double sum = 0;
        double last = 0;
        double lastSlope = 0;
        for (int i = 0; i < spawners.length; i++) {
            double residual = residual(logAlpha, beta, i);
            double slope = spawners[i] * curve.lossSlope(beta * spawners[i]);
            boolean plain = !correlated || (i > 0 && gap(i) == 1);
            double carried = plain ? rho : carried(rho, i);
            double innovation = residual - carried * last;
            double scaled = plain ? innovation : innovation / inflation(rho, carried);
            sum += scaled * innovation;
            slopes[ALPHA] -= scaled * (1 - carried);
            slopes[BETA] += scaled * (slope - carried * lastSlope);
            slopes[RHO] -= plain
                    ? scaled * last
                    : scaled * (carriedSlope(rho, i) * last + innovation * halfLogInflationSlope(rho, i));
            last = residual;
            lastSlope = slope;
        }
        return sum;
    }

    /** What the first residual, and those after gaps, add to the log likelihood by their larger variance. */
    private double logScale(double rho, double[] gradient) {
        double sum = 0;
        for (int i = 0; i < spawners.length; i++) {
            if (i == 0 || gap(i) > 1) {
                sum -= Elementary.log(inflation(rho, carried(rho, i))) / 2;
                gradient[RHO] -= halfLogInflationSlope(rho, i);
            }
        }
        return sum;
    }

    private double carriedSlope(double rho, int brood) {
        return brood == 0 ? 0 : gap(brood) * Math.pow(rho, gap(brood) - 1);
    }

    private double halfLogInflationSlope(double rho, int brood) {
        double carried = carried(rho, brood);
        return rho / (1 - rho * rho) - carried * carriedSlope(rho, brood) / (1 - carried * carried);
    }
}
