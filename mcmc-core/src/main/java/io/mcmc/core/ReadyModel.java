package io.mcmc.core;

import io.mcmc.api.Model;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Request;

/** Provides a model that was built by the caller. */
record ReadyModel(Model model) implements ModelProvider {
    @Override
    public String name() {
        return model.getClass().getName();
    }

    @Override
    public String description() {
        return "A model made in Java";
    }

    @Override
    public Model build(Request request) {
        return model;
    }
}
