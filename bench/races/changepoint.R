# The change-point models against MCMCpack, on a published series and a long simulated one each.
# From the project's root: race --races=bench/races/changepoint.R
# MCMCpack's chains stick in one mode, and some of its samplers have other targets, so only the waits are compared.

source(file.path(here, "races.R"))

# Two breaks in a regression on x, with a response for each model.
two_breaks <- function(rows) function() {
  regime <- findInterval(seq_len(rows) / rows, c(0.3, 0.7)) + 1
  x <- rnorm(rows)
  eta <- c(0, 0.6, -0.2)[regime] + c(0.5, 0.2, 0.6)[regime] * x
  y <- rnorm(rows, eta)
  data.frame(x, y, binary = as.integer(y > 0), grade = findInterval(y, c(-0.5, 0.3, 1)) + 1, count = rpois(rows, exp(1 + eta)))
}
complete <- function(data) list(data = na.omit(data))
change <- function(data, args, peer, ess) race(10, data, strsplit(args, " ")[[1]], list(MCMCpack = peer), ess = ess, peers_stick = TRUE)
small <- function(file, args, peer) change(reference_data(file), args, peer, 100000)
large <- function(args, peer) change(two_breaks(5000), paste(args, "--m 2"), peer, 10000)

races <- list(
  "poisson-change--vans" = small("uk-road-casualties.csv", "poisson-change --formula van_killed~season --b0 2,0 --B0 1",
    mcmcpack("MCMCpoissonChange", burnin = 200, draws = 2000, van_killed ~ season, m = 1, b0 = c(2, 0), B0 = 1)),
  "poisson-change--large" = large("poisson-change --formula count~x --B0 1",
    mcmcpack("MCMCpoissonChange", burnin = 20, draws = 60, count ~ x, m = 2, b0 = 0, B0 = 1)),

  "binary-change--ozone" = small("ozone-days.csv", "binary-change --formula high~1 --m 2 --c0 1 --d0 2 --a 5",
    mcmcpack("MCMCbinaryChange", burnin = 200, draws = 10000, m = 2, c0 = 1, d0 = 2, a = 5, b = 0.1, input = function(data) list(data = na.omit(data)$high))),
  "binary-change--large" = large("binary-change --formula binary~1",
    mcmcpack("MCMCbinaryChange", burnin = 50, draws = 400, m = 2, c0 = 1, d0 = 1, input = function(data) list(data = data$binary))),

  "probit-change--ozone" = small("ozone-days.csv", "probit-change --formula high~wind --B0 0.25,4 --a 20 --b 1",
    mcmcpack("MCMCprobitChange", burnin = 200, draws = 10000, high ~ wind, m = 1, marginal.likelihood = "none", b0 = 0, B0 = diag(c(0.25, 4)), a = 20, b = 1, input = complete)),
  "probit-change--large" = large("probit-change --formula binary~x --B0 1",
    mcmcpack("MCMCprobitChange", burnin = 50, draws = 400, binary ~ x, m = 2, marginal.likelihood = "none", b0 = 0, B0 = 1)),

  "ordered-probit-change--ozone" = small("ozone-days.csv", "ordered-probit-change --formula band~wind --b0 2,0 --B0 0.5,16 --a 20 --b 1 --A0 4",
    mcmcpack("MCMCoprobitChange", burnin = 200, draws = 6000, band ~ wind, m = 1, b0 = c(2, 0), B0 = diag(c(0.5, 16)), a = 20, b = 1, tune = c(0.3, 0.3), input = complete)),
  "ordered-probit-change--large" = large("ordered-probit-change --formula grade~x --B0 1",
    mcmcpack("MCMCoprobitChange", burnin = 50, draws = 200, grade ~ x, m = 2, b0 = 0, B0 = 1, tune = rep(0.04, 3))),

  "linear-change--nile" = small("nile-flow.csv", "linear-change --formula flow~1 --b0 900 --B0 0.00001 --c0 6 --d0 100000 --a 5",
    mcmcpack("MCMCregressChange", burnin = 200, draws = 10000, flow ~ 1, m = 1, b0 = 900, B0 = 0.00001, c0 = 6, d0 = 100000, a = 5, b = 0.1)),
  "linear-change--large" = large("linear-change --formula y~x --B0 1 --c0 2 --d0 2",
    mcmcpack("MCMCregressChange", burnin = 50, draws = 400, y ~ x, m = 2, b0 = 0, B0 = 1, c0 = 2, d0 = 2)))
