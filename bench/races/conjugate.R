# The models with closed forms, against MCMCpack's direct draws. Both sides are bound by starting and reading.

source(file.path(here, "races.R"))

direct <- function(names, draw) list(MCMCpack = in_r("MCMCpack", 0, 50000, function(data, burnin, draws, chain) {
  `colnames<-`(as.matrix(draw(data, draws)), names)
}))

both_sizes <- function(model, column, args, peers, watch = ".") {
  sized <- function(rows) race(2, function() data.frame(y = column(rows)), c(model, "--y", "y", args), peers, ess = 50000, watch = watch)
  setNames(list(sized(30), sized(1000000)), paste0(model, c("--small", "--large")))
}
measured <- function(rows) signif(rnorm(rows, 5, 2), 6)

races <- c(
  both_sizes("beta-binomial", function(rows) rbinom(rows, 1, 0.3), NULL,
    direct("pi", function(data, draws) MCbinomialbeta(sum(data$y), nrow(data), mc = draws))),
  both_sizes("gamma-poisson", function(rows) rpois(rows, 4), c("--alpha", 2, "--beta", 1),
    direct("lambda", function(data, draws) MCpoissongamma(data$y, 2, 1, mc = draws))),
  both_sizes("normal-normal", measured, c("--sigma2", 4, "--mu0", 0, "--tau20", 100),
    direct("mu", function(data, draws) MCnormalnormal(data$y, 4, 0, 100, mc = draws))),
  both_sizes("dirichlet-multinomial", function(rows) sample(rep_len(letters[1:4], rows)), NULL,
    direct(sprintf("pi[%s]", letters[1:4]), function(data, draws) MCmultinomdirichlet(c(table(data$y)), rep(1, 4), mc = draws))),
  both_sizes("normal", measured, NULL, watch = "^(mu|sigma2)$",
    direct(c("mu", "sigma2"), function(data, draws) {
      # MCMCregress would pass over the rows at every draw, so the peer is the exact posterior in plain R.
      sigma2 <- rinvgamma(draws, (nrow(data) - 1) / 2, var(data$y) * (nrow(data) - 1) / 2)
      cbind(rnorm(draws, mean(data$y), sqrt(sigma2 / nrow(data))), sigma2)
    })))
