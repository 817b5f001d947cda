package io.mcmc.sampling.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.api.Density;
import io.mcmc.api.Workers;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Walks along the log of a parameter, from a start near the least double. */
class TailProbeTest {
    private static Optional<TailProbe.Escape> fromFarBelow(Density density) {
        Ellipse frame = Ellipse.diagonal(new double[] {-700}, new double[] {1000});
        return TailProbe.from(density, frame, point -> point[0] < -720 || point[0] > 230, Workers.SERIAL);
    }

    @Test
    void aPeakThatIsSteppedOverIsNoPlateau() {
        assertThat(fromFarBelow(point -> -point[0] * point[0] / 8)).isEmpty();
    }

    @Test
    void aPlateauBeyondThePeakIsFound() {
        assertThat(fromFarBelow(point -> -Math.pow(Math.min(point[0], 5), 2) / 8))
                .isPresent();
    }
}
