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
        return vectorised("VectorKernels", "ifAccelerated", Kernels.class);
    }

    /** Calls a static method of a class that is compiled apart. The vector module must be readable already. */
    static <T> T vectorised(String name, String factory, Class<T> type) {
        try {
            return type.cast(Class.forName("io.mcmc.math.simd." + name)
                    .getDeclaredMethod(factory)
                    .invoke(null));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("mcmc-math was built without its vector kernels", e);
        }
    }
}
