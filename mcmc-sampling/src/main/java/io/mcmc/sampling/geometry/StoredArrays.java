package io.mcmc.sampling.geometry;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Arrays of known length in a kernel's saved state. */
public final class StoredArrays {
    private StoredArrays() {}

    public static void write(DataOutput out, double[] values) throws IOException {
        for (double value : values) {
            out.writeDouble(value);
        }
    }

    /** Fills and returns the array. */
    public static double[] read(DataInput in, double[] values) throws IOException {
        for (int i = 0; i < values.length; i++) {
            values[i] = in.readDouble();
        }
        return values;
    }
}
