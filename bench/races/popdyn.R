# The population dynamics models against Stan programs that integrate out all that they can.
# From the project's root: race --races=bench/races/popdyn.R

source("bench/races/basic.R")  # for own_stan() and elements()

case_args <- function(case) with(jsonlite::fromJSON(file.path(here, "../acceptance/cases", paste0(case, ".json"))), c(model, args))
without <- function(args, options) args[-(rep(which(args %in% options), each = 2) + 0:1)]
fleets <- c("BRA_LL2", "SPA_LL1", "SPA_LL2", "JPN_LL1", "JPN_LL2", "URU_LL", "SA_LL")

swordfish <- function(data) {
  seen <- !is.na(data[fleets])
  list(T = nrow(data), J = length(fleets), N = sum(seen), m = 1.188, C = data$catch, start = cumsum(c(1, unname(colSums(seen)))),
       time = row(seen)[seen], y = log(data[fleets][seen]), known = data[paste0(fleets, "_se")][seen]^2 + 0.2^2)
}

# The histories stay text, so that their leading zeros survive.
dippers <- function() read.csv(file.path(here, "../acceptance/data/dipper.csv"), colClasses = "character")
tallies <- function(data) {
  caught <- do.call(rbind, strsplit(data$ch, "")) == "1"
  first <- max.col(caught, "first")
  last <- max.col(caught, "last")
  each <- function(count) sapply(seq_len(ncol(caught) - 1), function(t) sum(count(t)))
  list(K = ncol(caught) - 1, survived = each(function(t) first <= t & last > t),
       recaptured = each(function(t) first <= t & caught[, t + 1]), vanished = each(function(t) last == t))
}

simulated_histories <- function(animals, occasions) function() {
  first <- sample(occasions - 1, animals, TRUE)
  time <- matrix(seq_len(occasions), animals, occasions, byrow = TRUE)
  caught <- time == first | (time > first & time <= first + rgeom(animals, 0.25) & runif(length(time)) < 0.5)
  data.frame(ch = do.call(paste0, as.data.frame(1 * caught)))
}
rates <- function(intervals) c(elements("phi", intervals), setNames(paste0("p.", 1:intervals), paste0("p[", 1 + 1:intervals, "]")))

gompertz_args <- without(case_args("population-growth--redstart-gompertz"), c("--project-years", "--threshold"))
gompertz <- function(draws) own_stan("gompertz", "diag_e", function(data) list(T = nrow(data), y = log(data$count)),
  c(r = "r", sigma_proc = "sigma.1", sigma_obs = "sigma.2"), warmup = 1000, draws = draws)
ricker <- own_stan("ricker", "diag_e", function(data) with(na.omit(data), list(N = length(spawners), S = spawners, y = log(recruits / spawners))),
  c(alpha = "alpha", beta = "beta", sigma = "sigma"), warmup = 1000, draws = 60000)

races <- list(
  "surplus-production--large" = race(2, ess = 10000, reference_data("swordfish.csv"), watch = "^(r|K|MSY|psi|sigma_obs.*|B/K.2015.)$",
    without(case_args("surplus-production--swordfish"), c("--project-catch", "--project-years")),
    own_stan("swordfish", "dense_e", swordfish, warmup = 700, draws = 1500,
             c(r = "r", K = "K", MSY = "MSY", psi = "psi", `B/K[2015]` = "depletion", setNames(paste0("sigma_obs.", 1:7), paste0("sigma_obs[", fleets, "]"))))),

  "population-growth--small" = race(2, reference_data("redstart.csv"), gompertz_args, gompertz(15000), ess = 100000, watch = "^(r|sigma_.*)$"),

  "population-growth--large" = race(2, function() data.frame(year = 1:200, count = signif(exp(2 + c(arima.sim(list(ar = 0.7), 200, sd = 0.3)) + rnorm(200, 0, 0.2)), 4)),
    gompertz_args, gompertz(3000), watch = "^(r|sigma_.*)$"),

  "stock-recruit--small" = race(2, reference_data("skeena-sockeye.csv"), case_args("stock-recruit--skeena-ricker"), ricker, ess = 400000, watch = "^(alpha|beta|sigma)$"),

  "stock-recruit--large" = race(2, function() {
      spawners <- round(runif(300, 100, 2500))
      data.frame(year = 1:300, spawners, recruits = round(3 * spawners * exp(rnorm(300, -0.0008 * spawners, 0.5))))
    }, case_args("stock-recruit--skeena-ricker"), ricker, ess = 400000, watch = "^(alpha|beta|sigma)$"),

  "cjs--small" = race(2, ess = 100000, dippers, watch = "^(phi|p)\\[", case_args("cjs--dipper-time"),
    own_stan("cjs", c("diag_e", "dense_e"), tallies, rates(6), warmup = 1000, draws = 15000)),

  "cjs--large" = race(2, simulated_histories(50000, 15), watch = "^(phi|p)\\[", case_args("cjs--dipper-time"),
    own_stan("cjs", "diag_e", tallies, rates(14), warmup = 500, draws = 2000))
)
