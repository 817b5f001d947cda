io.mcmc.models.basic.density.Integrate
io.mcmc.models.basic.density.Reject
io.mcmc.models.basic.markov.Markov
