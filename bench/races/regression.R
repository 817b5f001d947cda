# Small data and awkward shapes for the regressions. The harness's own races have the large ones.
# Each ESS is large enough that the best peer waits about 2 s or more.

source(file.path(here, "races.R"))

example_data <- function(file) function() read.csv(file.path("examples/data", file))
cutpoints <- function(draws) `colnames<-`(draws, sub("^gamma(.)", "gamma[\\1]", colnames(draws)))
variance <- function(draws) cbind(sigma2 = draws[, "sigma^2"])
# A reference data set as y and the columns x1, x2, ... of its model matrix, which every peer can take.
published <- function(file, formula) function() {
  frame <- model.frame(formula, reference_data(file)())
  x <- model.matrix(formula, frame)[, -1]
  y <- model.response(frame)
  data.frame(y = if (is.character(y)) as.integer(factor(y)) else y, `colnames<-`(x, paste0("x", seq_len(ncol(x)))))
}
choice <- function(alternatives) function(eta) max.col(outer(eta, seq(-1, 1, length.out = alternatives)) - log(rexp(alternatives * length(eta))))
graded <- function(cuts) function(eta) 1 + findInterval(rnorm(length(eta), eta), cuts)

bayesm_choice <- function(alternatives, draws) bayesm(50, draws, function(data, mcmc) {
  x <- design(data)
  draws <- rmnlIndepMetrop(list(p = alternatives, y = data$y, X = createX(alternatives, NULL, ncol(x), NULL, x, INT = FALSE)), Mcmc = c(mcmc, nu = 30))$betadraw
  `colnames<-`(unclass(draws), sprintf("%s[%d]", rep(colnames(x), each = alternatives - 1), seq_len(alternatives - 1)))
})
bayesm_probit <- function(draws) bayesm(50, draws, function(data, mcmc) named_as_design(rbprobitGibbs(list(y = data$y, X = design(data)), Mcmc = mcmc)$betadraw, data))

races <- list(
  "linear--wide" = race(2, regression_data(3000, 150, function(eta) rnorm(length(eta), eta)), c("linear", everything), list(
    bayesm = bayesm(20, 2000, function(data, mcmc) named_as_design(runiregGibbs(list(y = data$y, X = design(data)), Mcmc = mcmc)$betadraw, data)))),

  "logit--wide" = race(2, regression_data(2000, 120, coin(plogis)), c("logit", everything), list(Stan = stan_glm(2, 120, options = "algorithm=hmc metric=diag_e"))),

  "logit--rare" = race(6, regression_data(40000, 12, coin(plogis), intercept = -6), c("logit", everything), list(bayesm = bayesm_logit(1000))),

  "logit--narrow" = race(10, regression_data(30000, 4, coin(plogis)), c("logit", everything), list(bayesm = bayesm_logit(2000))),

  "probit--small" = race(2, ess = 50000, regression_data(300, 6, coin(pnorm)), c("probit", everything), list(
    MCMCpack = mcmcpack("MCMCprobit", 100, 30000, y ~ .), bayesm = bayesm_probit(30000))),

  "probit--wide" = race(2, regression_data(2000, 100, coin(pnorm)), c("probit", everything), list(bayesm = bayesm_probit(3000))),

  "poisson--small" = race(2, example_data("warpbreaks.csv"), c("poisson", "--formula", "breaks ~ wool + tension"), ess = 100000, list(
    MCMCpack = mcmcpack("MCMCpoisson", 500, 100000, breaks ~ wool + tension, tune = walk(4)))),

  "tobit--small" = race(2, ess = 50000, published("reg-boston.csv", pmax(medv, 10) ~ crim + rm + nox + tax + log(lstat)),
    c("tobit", everything, "--below", 10, "--above", 50), list(MCMCpack = mcmcpack("MCMCtobit", 100, 30000, y ~ ., below = 10, above = 50))),

  "tobit--censored" = race(40, regression_data(30000, 12, function(eta) pmax(0, rnorm(length(eta), eta)), intercept = -1.8), c("tobit", everything), list(
    MCMCpack = mcmcpack("MCMCtobit", 200, 3000, y ~ .))),

  "quantile--small" = race(2, ess = 70000, function() stackloss, c("quantile", "--formula", "stack.loss ~ .", "--tau", "0.25", "--scale", "1"), list(
    MCMCpack = mcmcpack("MCMCquantreg", 500, 100000, stack.loss ~ ., tau = 0.25))),

  "negative-binomial--small" = race(2, ess = 100000, published("reg-quine.csv", Days ~ Eth + Sex + Age + Lrn),
    c("negative-binomial", everything), list(Stan = stan_glm(5, 6, c(rho = "scale.1"), draws = 5000))),

  "ordered-probit--small" = race(2, ess = 20000, peers_stick = TRUE, published("reg-perisk.csv", I(prsexp2 + 1) ~ courts + barb2 + gdpw2), c("ordered-probit", everything), list(
    MCMCpack = mcmcpack("MCMCoprobit", 500, 50000, y ~ ., tune = 0.3, keep = cutpoints),
    Stan = stan_glm(7, 3, setNames(paste0("cut.", 1:4), sprintf("gamma[%d]", 2:5)), warmup = 500, draws = 2000))),

  # With this rare category MCMCoprobit's cutpoints are 1.5 sd too low; importance sampling agrees with ours.
  "ordered-probit--rare" = race(2, peers_stick = TRUE, regression_data(120, 5, graded(c(0, 0.8, 0.95, 1.8))), c("ordered-probit", everything), list(
    MCMCpack = mcmcpack("MCMCoprobit", 500, 50000, y ~ ., tune = 0.15, keep = cutpoints))),

  "multinomial-logit--small" = race(2, ess = 40000, published("reg-nethvote.csv", vote ~ relig + class + income),
    c("multinomial-logit", everything, "--baseline", "4"), list(bayesm = bayesm_choice(4, 10000))),

  "multinomial-logit--three" = race(2, ess = 250000, regression_data(300, 3, choice(3)), c("multinomial-logit", everything, "--baseline", "3"), list(
    bayesm = bayesm_choice(3, 20000))),

  "multinomial-logit--ten" = race(2, regression_data(2000, 4, choice(10)), c("multinomial-logit", everything, "--baseline", "10"), list(
    bayesm = bayesm_choice(10, 4000))),

  "svd-regression--small" = race(2, ess = 3000, watch = "^sigma2", published("reg-tecator.csv", fat ~ .),
    c("svd-regression", everything, "--w0", "0", "--g0", "0", "--a0", "6", "--b0", "6", "--c0", "5", "--d0", "5"), list(
    MCMCpack = mcmcpack("MCMCSVDreg", 200, 6000, y ~ ., w0 = 0, a0 = 6, b0 = 6, c0 = 5, d0 = 5, keep = variance))),

  "svd-regression--large" = race(2, watch = "^sigma2", regression_data(60, 200, function(eta) rnorm(length(eta), eta)),
    c("svd-regression", everything, "--w0", "0", "--g0", "0", "--a0", "6", "--b0", "6", "--c0", "5", "--d0", "5"), list(
    MCMCpack = mcmcpack("MCMCSVDreg", 30, 300, y ~ ., w0 = 0, a0 = 6, b0 = 6, c0 = 5, d0 = 5, keep = variance))),

  "multilevel-logit--small" = race(2, watch = "^(\\(Intercept|x|sd_)",
    function() with(predictors(600, 2), data.frame(y = coin(plogis)(eta + rep(rnorm(15, sd = 0.7), 40)), x, g = rep(1:15, 40))),
    c("logit", "--formula", "y ~ x1 + x2 + (1 | g)", "--prior", "sd_g=normal(0,2.5)"), list(
    Stan = stan("multilevel-logit", function(data) list(N = nrow(data), K = 3, G = 15, X = design(data[1:3]), group = data$g, y = data$y),
                c(setNames(paste0("beta.", 1:3), c("(Intercept)", "x1", "x2")), `sd_g[(Intercept)]` = "tau"), draws = 3000, options = "algorithm=hmc metric=diag_e")))
)
