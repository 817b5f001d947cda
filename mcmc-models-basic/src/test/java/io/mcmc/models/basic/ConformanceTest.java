package io.mcmc.models.basic;

import io.mcmc.api.Table;
import io.mcmc.core.table.Tables;
import io.mcmc.testkit.Calibration;
import io.mcmc.testkit.Conformance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConformanceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            beta-binomial | y 3,1; n 12,4
            gamma-poisson | y 2,0,5; beta 1
            normal-normal | y 1,2; sigma2 2
            dirichlet-multinomial | y 4,1,2
            normal | y 1,2,4,3,7
            normal | y 1,2,4; prior mu=normal(0,3); prior tau=gamma(2,1)
            normal | y 1,2,4; prior mu=cauchy(0,3); prior sigma2=inv_gamma(2,1)
            density | parameter x; parameter s>0; log-density -x^2/2 - s; derive y=x*s
            """)
    void everyModelConforms(String model, String options) {
        Conformance.check(Calls.fit(model, options.split("; "))).requirePassed();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            beta-binomial | y y; n n; alpha 2
            gamma-poisson | y y; exposure n; alpha 2; beta 1
            normal | y y; prior mu=normal(0,3); prior tau=gamma(2,1)
            """)
    void posteriorsAreCalibrated(String model, String options) {
        Table rows =
                Tables.builder().numbers("y", 3, 1, 0).numbers("n", 12, 4, 2).build();
        Calibration.check(Calls.fit(model, options.split("; ")).data(rows), 100).requirePassed();
    }
}
