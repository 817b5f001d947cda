package io.mcmc.math.simd;

import java.util.Optional;

/** Loads the vector kernels on first use, if their module is there. */
final class SimdLoader {
    static final Kernels KERNELS = load();

    private SimdLoader() {}

    private static Kernels load() {
        Optional<Module> vectors = ModuleLayer.boot().findModule("jdk.incubator.vector");
        if (vectors.isEmpty()) {
            return Kernels.scalar();
        }
        SimdLoader.class.getModule().addReads(vectors.get());
        try {
            return (Kernels) Class.forName("io.mcmc.math.simd.VectorKernels")
                    .getDeclaredMethod("ifAccelerated")
                    .invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("mcmc-math was built without its vector kernels", e);
        }
    }
}
