// The twin of examples/plugins/SmoothTrend.java.
data {
  int N;
  array[N] real year;
  vector[N] level;
}
parameters {
  real mu;
  real<lower=0> amplitude;
  real<lower=0> span;
  real<lower=0> sigma;
}
model {
  mu ~ normal(0, 2);
  amplitude ~ normal(0, 2);
  span ~ inv_gamma(5, 20);
  sigma ~ lognormal(-1, 0.7);
  level ~ multi_normal_cholesky(rep_vector(mu, N), cholesky_decompose(add_diag(gp_exp_quad_cov(year, amplitude, span), square(sigma))));
}
