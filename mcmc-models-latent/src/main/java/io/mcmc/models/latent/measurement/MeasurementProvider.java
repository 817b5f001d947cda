package io.mcmc.models.latent.measurement;

import io.mcmc.api.Migratable;
import io.mcmc.math.regression.Aliased;
import java.util.List;
import java.util.Map;

/** What the providers of the measurement models share. */
interface MeasurementProvider extends Aliased, Migratable {
    /** A run of format 1 was aligned by its draws alone, and must go on showing the same ones. */
    @Override
    default Map<String, List<String>> formerDefaults(StoredFit fit) {
        String align = Assembly.ALIGN.name();
        return fit.options().getOrDefault(align, List.of()).contains("false")
                ? Map.of()
                : Map.of(align, List.of(Assembly.BY_DRAWS));
    }
}
