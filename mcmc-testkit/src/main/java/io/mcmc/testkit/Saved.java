package io.mcmc.testkit;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;

/** Passes saved state from one object to another. */
final class Saved {
    private Saved() {}

    interface Step<T> {
        void apply(T stream) throws IOException;
    }

    static void copy(Step<DataOutput> save, Step<DataInput> restore) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            save.apply(new DataOutputStream(bytes));
            ByteArrayInputStream in = new ByteArrayInputStream(bytes.toByteArray());
            restore.apply(new DataInputStream(in));
            if (in.available() > 0) {
                throw new Check.Fault("restore leaves " + in.available() + " of the saved bytes unread.");
            }
        } catch (IOException mismatch) {
            throw new Check.Fault("restore cannot read what save wrote: " + mismatch + ".");
        }
    }
}
