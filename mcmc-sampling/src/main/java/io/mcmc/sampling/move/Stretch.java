package io.mcmc.sampling.move;

import io.mcmc.math.simd.Kernels;
import io.mcmc.sampling.geometry.StoredArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * The low-rank part of a metric: a symmetric map that scales a few axes and leaves the rest of the space alone. It acts
 * within an ellipse's standard coordinates.
 *
 * @param axes orthonormal
 */
record Stretch(double[][] axes, double[] scales) {
    static final Stretch NONE = new Stretch(new double[0][], new double[0]);

    int rank() {
        return scales.length;
    }

    /** Maps a vector in place. */
    void apply(double[] vector) {
        if (scales.length == 0) {
            return;
        }
        double[] along = new double[scales.length];
        Kernels.scalar().addDots(axes, along.length, vector, along, vector.length);
        for (int k = 0; k < along.length; k++) {
            along[k] *= scales[k] - 1;
        }
        Kernels.scalar().combine(vector, axes, along, vector, vector.length);
    }

    Stretch inverse() {
        double[] inverses = new double[scales.length];
        for (int k = 0; k < scales.length; k++) {
            inverses[k] = 1 / scales[k];
        }
        return new Stretch(axes, inverses);
    }

    void save(DataOutput out) throws IOException {
        out.writeInt(scales.length);
        StoredArrays.write(out, scales);
        for (double[] axis : axes) {
            StoredArrays.write(out, axis);
        }
    }

    static Stretch restore(DataInput in, int dimension) throws IOException {
        double[] scales = StoredArrays.read(in, new double[in.readInt()]);
        double[][] axes = new double[scales.length][dimension];
        for (double[] axis : axes) {
            StoredArrays.read(in, axis);
        }
        return new Stretch(axes, scales);
    }
}
