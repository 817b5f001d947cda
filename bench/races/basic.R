# Plugins with automatic gradients against Stan, and written densities against MCMCmetrop1R.
# From the project's root: race --races=bench/races/basic.R

source(file.path(here, "races.R"))

# Compiles a program of bench/peers on first use, and runs it with each of the given metrics.
own_stan <- function(program, metrics, ...) {
  sapply(paste("Stan", metrics), function(label) {
    peer <- stan(program, ..., options = paste0("algorithm=hmc metric=", sub("Stan ", "", label)))
    function(data, csv) {
      source_file <- file.path("bench/peers", paste0(program, ".stan"))
      if (!file.exists(file.path(cache, program))) {
        file.copy(source_file, cache, overwrite = TRUE)
        system2("micromamba", c("run -p", file.path(cache, "stan"), "make -s -C", file.path(cache, "stan/bin/cmdstan"), file.path(cache, program)))
      }
      peer(data, csv)
    }
  })
}

elements <- function(name, n) setNames(paste0(name, ".", 1:n), paste0(name, "[", 1:n, "]"))
example_data <- function(file) function() read.csv(file.path("examples/data", file))

metropolis <- function(log_density, start, tune, draws = 100000) in_r("MCMCpack", 1000, draws, function(data, burnin, draws, chain) {
  draws <- MCMCmetrop1R(log_density, start, burnin, draws, tune = tune, seed = chain, d = data, optim.control = list(fnscale = -1, parscale = abs(start)))
  `colnames<-`(draws, names(start))
})

races <- list(
  "plugin--eight-schools" = race(2, ess = 200000, example_data("schools.csv"), c("schools", "--plugin", "examples/plugins/Schools.java"),
    own_stan("eight-schools", "diag_e", function(data) list(n = 8, y = data$effect, sigma = data$se),
             c(mu = "mu", tau = "tau", elements("z", 8)), warmup = 1000, draws = 50000)),

  "plugin--correlated-normal" = race(2, ess = 20000,
    function() as.data.frame(solve(0.9^abs(outer(1:100, 1:100, "-")) * tcrossprod(exp(rnorm(100))))),
    c("correlated-normal", "--plugin", "bench/plugins/CorrelatedNormal.java"),
    own_stan("correlated-normal", c("diag_e", "dense_e"), function(data) list(n = 100, precision = as.matrix(data)),
             elements("x", 100), warmup = 2000, draws = 5000)),

  "plugin--logit" = race(2, ess = 20000, regression_data(1000, 24, coin(plogis)), c("plain-logit", "--plugin", "bench/plugins/PlainLogit.java"),
    own_stan("plain-logit", c("diag_e", "dense_e"), function(data) list(n = 1000, k = 25, x = design(data), y = data$y),
             elements("beta", 25), warmup = 500, draws = 5000)),

  # The race always gives a data file, so the banana's constant is in one.
  "density--banana" = race(10, ess = 500000, function() data.frame(a = 1),
    c("density", "--parameter", "x", "--parameter", "y", "--log-density", "-(x - sum(a))^2/2 - 2*(y - x^2)^2"),
    list(MCMCpack = metropolis(function(p, d) -(p[1] - 1)^2 / 2 - 2 * (p[2] - p[1]^2)^2, c(x = 1, y = 1), 1.5))),

  "density--large" = race(2, function() { x <- runif(5000, 0, 4); data.frame(x, y = 3 * exp(-0.7 * x) + 0.2 * rt(5000, 4)) },
    c("density", "--parameter", "a", "--parameter", "b>0", "--parameter", "s>0", "--log-density",
      "-2.5 * sum(log(1 + ((y - a*exp(-b*x))/s)^2/4)) - 5000*log(s) + dnorm(a, 0, 10, log=TRUE) - b - s"),
    list(MCMCpack = metropolis(function(p, d) {
      if (any(p[-1] <= 0)) return(-Inf)
      -2.5 * sum(log(1 + ((d$y - p[1] * exp(-p[2] * d$x)) / p[3])^2 / 4)) - 5000 * log(p[3]) + dnorm(p[1], 0, 10, TRUE) - p[2] - p[3]
    }, c(a = 3, b = 0.7, s = 0.2), 1.4, 10000))),

  "density--puromycin" = race(10, ess = 500000, example_data("puromycin.csv"),
    c("density", "--parameter", "Vm>0", "--parameter", "K>0", "--parameter", "sigma>0", "--log-density",
      "sum(dnorm(rate, Vm*conc/(K + conc), sigma, log=TRUE)) + dlnorm(Vm, log(200), 1, log=TRUE) + dlnorm(K, log(0.1), 1, log=TRUE) + dexp(sigma, 1/20, log=TRUE)"),
    list(MCMCpack = metropolis(function(p, d) {
      if (any(p <= 0)) return(-Inf)
      sum(dnorm(d$rate, p[1] * d$conc / (p[2] + d$conc), p[3], TRUE)) + dlnorm(p[1], log(200), 1, TRUE) + dlnorm(p[2], log(0.1), 1, TRUE) + dexp(p[3], 1 / 20, TRUE)
    }, c(Vm = 200, K = 0.06, sigma = 10), 1.5)))
)
