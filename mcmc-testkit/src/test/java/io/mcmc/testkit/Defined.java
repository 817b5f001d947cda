package io.mcmc.testkit;

import io.mcmc.api.Model;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Request;
import io.mcmc.api.Table;
import io.mcmc.api.Target;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.math.autodiff.TargetBuilder;
import java.util.function.Consumer;

/** A provider of a model that a test defines. */
record Defined(TargetBuilder.Definition definition) implements ModelProvider {
    static Fit fit(Table table, TargetBuilder.Definition definition) {
        return Mcmc.create().fit(new Defined(definition)).data(table).seed(1);
    }

    static Target target(Consumer<TargetBuilder> statements) {
        TargetBuilder model = new TargetBuilder();
        statements.accept(model);
        return model.build();
    }

    @Override
    public String name() {
        return "defined";
    }

    @Override
    public String description() {
        return "";
    }

    @Override
    public Model build(Request request) {
        return TargetBuilder.of(request, definition);
    }
}
