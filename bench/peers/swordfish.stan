// A state-space Pella-Tomlinson model with several indices, under the priors of the swordfish race.
// The process variance and each log q are integrated out; the bounds of q's prior are far away and are not imposed.
// Sampling log MSY in place of log K removes most of the ridge between r and K.
data {
  int<lower=2> T;
  int<lower=1> J;
  int<lower=1> N;
  real m;
  vector[T] C;
  array[J + 1] int start;  // of each index's values
  array[N] int time;
  vector[N] y;             // log index
  vector[N] known;         // its known variance
}
transformed data {
  real log_yield = -log(m) / (m - 1) - log(m);  // log(MSY / (r K))
  vector[T] decline = -linspaced_vector(T, 0, 0.8);
}
parameters {
  real<offset=-1.3, multiplier=0.25> log_r;
  real<offset=9.5, multiplier=0.06> log_MSY;
  real<multiplier=0.25> log_psi;
  vector<offset=-2.8, multiplier=1>[J] log_sigma;
  vector<offset=decline, multiplier=0.2>[T] x;  // log(B / K)
}
model {
  real r = exp(log_r);
  real log_K = log_MSY - log_yield - log_r;
  vector[J] sigma2 = exp(2 * log_sigma);
  vector[T] next = exp(x) * (1 + r / (m - 1)) - exp(m * x) * (r / (m - 1)) - C * exp(-log_K);
  vector[N] e = y - x[time];
  if (min(next) <= 0) {
    target += negative_infinity();
  } else {
    log_r ~ normal(-0.8675, 0.37);
    log_psi ~ normal(0, 0.25);
    target += normal_lupdf(log_K | 12.4292, 0.8326) + sum(log_sigma) - 50 * sum(sigma2);
    target += -(4 + 0.5 * T) * log(0.01 + 0.5 * (square(x[1] - log_psi) + squared_distance(x[2:T], log(next[1:(T - 1)]))));
    for (j in 1:J) {
      int n = start[j + 1] - start[j];
      vector[n] w = inv(segment(known, start[j], n) + sigma2[j]);
      vector[n] own = segment(e, start[j], n);
      real total = sum(w);
      target += 0.5 * (sum(log(w)) - log(total) - dot_product(w, square(own)) + square(dot_product(w, own)) / total);
    }
  }
}
generated quantities {
  real r = exp(log_r);
  real K = exp(log_MSY - log_yield - log_r);
  real MSY = exp(log_MSY);
  real psi = exp(log_psi);
  real depletion = exp(x[T]);
  vector[J] sigma_obs = exp(log_sigma);
}
