package io.mcmc.bench;

import io.mcmc.math.autodiff.DataMatrix;
import io.mcmc.math.autodiff.LogDensities;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Logistic regression on 20 columns. By hand, it takes a block of rows at a time through the SIMD kernels. */
final class Logit implements Twin {
    private static final int WIDTH = 20;
    private static final int BLOCK = 500;

    private final double[][] columns = new double[WIDTH][];
    private final double[] y;
    private final double[][][] blocks;
    private final double[] zeros = new double[BLOCK];
    private final double[] etas = new double[BLOCK];
    private final double[] work = new double[BLOCK];

    Logit(int rows, RandomGenerator random) {
        Arrays.setAll(columns, j -> Twin.normals(rows, random));
        y = random.ints(rows, 0, 2).asDoubleStream().toArray();
        blocks = new double[(rows + BLOCK - 1) / BLOCK][WIDTH][];
        for (int b = 0; b < blocks.length; b++) {
            int from = b * BLOCK;
            Arrays.setAll(blocks[b], j -> Arrays.copyOfRange(columns[j], from, Math.min(rows, from + BLOCK)));
        }
    }

    @Override
    public double[] point() {
        double[] point = new double[WIDTH];
        Arrays.setAll(point, j -> 0.3 * Math.cos(j));
        return point;
    }

    @Override
    public Var terms() {
        return LogDensities.bernoulliLogit(
                Var.of(y), DataMatrix.ofColumns(columns).times(Var.input(0, WIDTH)));
    }

    @Override
    public double byHand(double[] point, double[] gradient) {
        Kernels kernels = Kernels.fastest();
        Arrays.fill(gradient, 0, WIDTH, 0);
        double sum = 0;
        for (int b = 0; b < blocks.length; b++) {
            int count = blocks[b][0].length;
            kernels.combine(zeros, blocks[b], point, etas, count);
            for (int i = 0; i < count; i++) {
                work[i] = -Math.abs(etas[i]);
            }
            kernels.exp(work, count);
            for (int i = 0; i < count; i++) {
                double eta = etas[i];
                double outcome = y[b * BLOCK + i];
                work[i] += 1;
                sum += outcome * eta - Math.max(eta, 0);
                etas[i] = outcome - 0.5 - Math.copySign(1 / work[i] - 0.5, eta);
            }
            sum -= kernels.sumLog(work, count);
            kernels.addDots(blocks[b], WIDTH, etas, gradient, count);
        }
        return sum;
    }
}
