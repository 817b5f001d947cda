# Races for the measurement and ecological models, against MCMCpack under the same priors.
# A goal is two thirds of what plain C++ of the same method gains on MCMCpack.

race <- function(goal, data, args, peers, ess = 10000, watch = ".", ...) list(goal = goal, data = data, args = args, peers = peers, ess = ess, watch = watch, ...)
reference_data <- function(file) function() read.csv(file.path(here, "../acceptance/data", file), check.names = FALSE)
by_row <- function(data) `rownames<-`(as.matrix(data[-1]), data[[1]])

# Renames a peer's columns, by pairs of pattern and replacement.
renamed <- function(...) function(draws) {
  rules <- matrix(c(...), 2)
  for (i in seq_len(ncol(rules))) colnames(draws) <- sub(rules[1, i], rules[2, i], colnames(draws))
  draws
}

exam <- function(subjects, items) function() {
  ability <- sort(rnorm(subjects))
  eta <- outer(ability, runif(items, 0.4, 1.4)) - rep(rnorm(items, 0, 0.8), each = subjects)
  data.frame(student = paste0("s", seq_len(subjects)), q = 1 * (eta + rnorm(subjects * items) > 0))
}

survey <- function(subjects, columns) function() {
  loadings <- rbind(runif(columns, 0.3, 0.8), c(0, runif(columns - 1, -0.6, 0.6)))
  loadings[2, 2] <- 0.6
  data.frame(x = matrix(rnorm(2 * subjects), subjects) %*% loadings + rnorm(subjects * columns, 0, 0.6))
}

# One factor, with the first so many columns cut into four levels.
ratings <- function(subjects, columns, ordered) function() {
  x <- outer(rnorm(subjects), runif(columns, 0.5, 1.2)) + rnorm(subjects * columns)
  x[, seq_len(ordered)] <- 1 + findInterval(x[, seq_len(ordered)], c(-1, 0, 1))
  setNames(as.data.frame(x), letters[seq_len(columns)])
}

precincts <- function(tables) function() {
  size <- sample(500:5500, tables)
  r0 <- rbinom(tables, size, runif(tables, 0.1, 0.9))
  c0 <- rbinom(tables, r0, plogis(rnorm(tables, 0.8, 0.3))) + rbinom(tables, size - r0, plogis(rnorm(tables, -0.5, 0.3)))
  data.frame(r0, r1 = size - r0, c0, c1 = size - c0)
}

margins <- function(data) as.list(data[c("r0", "r1", "c0", "c1")])
table_names <- renamed("^(p[01])table(.*)", "\\1[\\2]")
factor_names <- renamed("^Lambda(.*)_([0-9])$", "lambda[\\1,\\2]", "^Psi(.*)", "psi[\\1]")
ordinal_names <- renamed("^Lambda(.*)\\.1$", "intercept[\\1]", "^Lambda(.*)\\.2$", "lambda[\\1,1]", "^gamma([0-9])\\.(.*)", "gamma[\\2,\\1]")
tight <- c("--likelihood", "normal", "--a0", 4, "--a1", 4)

races <- list(
  "irt--exam" = race(5, exam(1000, 25), ess = 1000, watch = "^theta", c("irt", "--id", "student", "--constrain", "theta[s1000]>0"), list(
    MCMCpack = mcmcpack("MCMCirt1d", 500, 4000, theta.constraints = list(s1000 = "+"),
                        input = function(data) list(datamatrix = by_row(data)), keep = renamed("^theta\\.(.*)", "theta[\\1]")))),

  "robust-irt--supreme-court" = race(19, reference_data("supreme-court-2000.csv"), ess = 30000, watch = "^(theta|beta|delta)",
    c("robust-irt", "--id", "justice", "--constrain", "theta[Scalia]>0", "--constrain", "theta[Stevens]<0", "--AB0", 0.1), list(
    MCMCpack = mcmcpack("MCMCirtKdRob", 500, 8000, dimensions = 1, B0 = 0.1, store.ability = TRUE,
                        ability.constraints = list(Scalia = list(1, "+"), Stevens = list(1, "-")),
                        input = function(data) list(datamatrix = by_row(data)),
                        keep = renamed("^theta\\.(.*)\\.1$", "theta[\\1]", "^beta\\.(.*)\\.1$", "beta[\\1]")))),

  "ordinal-factor--painters" = race(88, reference_data("painters-quartiles.csv"), ess = 30000,
    c("ordinal-factor", "--id", "painter", "--constrain", "lambda[Expression,1]>0", "--L0", 0.5), list(
    MCMCpack = mcmcpack("MCMCordfactanal", 2000, 100000, factors = 1, L0 = 0.5, tune = 0.5, lambda.constraints = list(Expression = list(2, "+")),
                        input = function(data) list(x = by_row(data)),
                        keep = ordinal_names))),

  "robust-irt--large" = race(2, exam(200, 20), ess = 1000, watch = "^theta",
    c("robust-irt", "--id", "student", "--constrain", "theta[s200]>0", "--AB0", 0.25), list(
    MCMCpack = mcmcpack("MCMCirtKdRob", 100, 600, dimensions = 1, B0 = 0.25, store.ability = TRUE, ability.constraints = list(s200 = list(1, "+")),
                        input = function(data) list(datamatrix = by_row(data)), keep = renamed("^theta\\.(.*)\\.1$", "theta[\\1]")))),

  "ordinal-factor--large" = race(2, ratings(1000, 8, 8), ess = 1000, watch = "^(lambda|gamma)",
    c("ordinal-factor", "--constrain", "lambda[a,1]>0", "--L0", 0.5), list(
    MCMCpack = mcmcpack("MCMCordfactanal", 1000, 3000, factors = 1, L0 = 0.5, tune = 0.08, lambda.constraints = list(a = list(2, "+")),
                        input = function(data) list(x = as.matrix(data)), keep = ordinal_names))),

  "mixed-factor--large" = race(2, ratings(1000, 6, 3), ess = 1000, watch = "^(lambda|gamma)",
    c("mixed-factor", "--ordinal", "a,b,c", "--constrain", "lambda[a,1]>0", "--L0", 0.5, "--a0", 1, "--b0", 0.1), list(
    MCMCpack = mcmcpack("MCMCmixfactanal", 1000, 4000, ~ a + b + c + d + e + f, factors = 1, verbose = 0, L0 = 0.5, a0 = 1, b0 = 0.1, tune = 0.08,
                        lambda.constraints = list(a = list(2, "+")), keep = ordinal_names,
                        input = function(data) list(data = transform(data, a = ordered(a), b = ordered(b), c = ordered(c)))))),

  "factor--swiss" = race(31, reference_data("swiss-provinces.csv"), ess = 200000, watch = "^(psi|lambda.*,1)",
    c("factor", "--id", "province", "--factors", 2, "--constrain", "lambda[Education,2]=0", "--constrain", "lambda[Education,1]>0",
      "--constrain", "lambda[Catholic,2]=0.9", "--L0", 0.5, "--a0", 1, "--b0", 0.15), list(
    MCMCpack = mcmcpack("MCMCfactanal", 1000, 100000, factors = 2, L0 = 0.5, a0 = 1, b0 = 0.15,
                        lambda.constraints = list(Education = list(2, 0), Education = list(1, "+"), Catholic = list(2, 0.9)),
                        input = function(data) list(x = by_row(data)), keep = factor_names))),

  "factor--survey" = race(300, survey(1811, 10), ess = 100000, watch = "^(psi|lambda.*,1)",
    c("factor", "--factors", 2, "--constrain", "lambda[x.1,2]=0", "--constrain", "lambda[x.1,1]>0", "--constrain", "lambda[x.2,2]>0"), list(
    MCMCpack = mcmcpack("MCMCfactanal", 500, 8000, factors = 2, L0 = 1, a0 = 2, b0 = 0.2,
                        lambda.constraints = list(x.1 = list(2, 0), x.1 = list(1, "+"), x.2 = list(2, "+")),
                        input = function(data) list(x = as.matrix(data)), keep = factor_names))),

  "ei-hierarchical--precincts" = race(5.5, reference_data("ei-precincts.csv"), ess = 30000, watch = "^p[01]\\[",
    c("ei-hierarchical", tight, "--b0", 0.4, "--b1", 0.4), list(
    MCMCpack = mcmcpack("MCMChierEI", 2000, 60000, a0 = 4, a1 = 4, b0 = 0.4, b1 = 0.4, input = margins, keep = table_names))),

  "ei-hierarchical--large" = race(12, precincts(100), watch = "^p[01]\\[", c("ei-hierarchical", "--likelihood", "normal"), list(
    MCMCpack = mcmcpack("MCMChierEI", 2000, 30000, input = margins, keep = table_names))),

  "ei-dynamic--large" = race(2, precincts(100), ess = 2000, watch = "^p[01]\\[", c("ei-dynamic", tight, "--b0", 0.4, "--b1", 0.4, "--M0", 25, "--M1", 25), list(
    MCMCpack = mcmcpack("MCMCdynamicEI", 1000, 8000, a0 = 4, a1 = 4, b0 = 0.4, b1 = 0.4, input = margins, keep = table_names))),

  "ei-dynamic--years" = race(8.4, function() reference_data("ei-years.csv")()[-1], ess = 30000, watch = "^p[01]\\[",
    c("ei-dynamic", tight, "--b0", 0.08, "--b1", 0.08, "--M0", 25, "--M1", 25), list(
    MCMCpack = mcmcpack("MCMCdynamicEI", 2000, 60000, a0 = 4, a1 = 4, b0 = 0.08, b1 = 0.08, input = margins, keep = table_names)))
)
