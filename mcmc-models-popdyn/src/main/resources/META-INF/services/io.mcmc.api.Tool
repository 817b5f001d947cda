io.mcmc.models.popdyn.ProjectTool
