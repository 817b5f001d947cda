import org.jspecify.annotations.NullMarked;

/** Population dynamics and stock assessment. */
@NullMarked
module io.mcmc.models.popdyn {
    requires static org.jspecify;
    requires io.mcmc.api;
    requires io.mcmc.math;
    requires io.mcmc.sampling;
    requires org.apache.commons.numbers.gamma;

    provides io.mcmc.api.ModelProvider with
            io.mcmc.models.popdyn.surplus.SurplusProvider,
            io.mcmc.models.popdyn.recruit.RecruitProvider,
            io.mcmc.models.popdyn.growth.GrowthProvider,
            io.mcmc.models.popdyn.survival.SurvivalProvider;
    provides io.mcmc.api.Tool with
            io.mcmc.models.popdyn.ProjectTool;
}
