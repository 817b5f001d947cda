# Writes a simulated panel of normals with one tumour, T1: Rscript bench/site-error.R SITES SAMPLES FILE
words <- commandArgs(trailingOnly = TRUE)
sites <- as.integer(words[1])
set.seed(sites)
rows <- expand.grid(site = paste0("s", 1:sites), sample = c(paste0("N", 2:as.integer(words[2])), "T1"))
rows$depth <- as.integer(rlnorm(nrow(rows), 7.5, 0.4))
rows$alt <- rnbinom(nrow(rows), size = exp(rnorm(sites, 1, 0.7)), mu = rows$depth * exp(rnorm(sites, -7, 0.9)))
data.table::fwrite(rows, words[3])
