// Ricker recruitment with independent residuals, from its sufficient statistics.
data {
  int<lower=2> N;
  vector[N] S;
  vector[N] y;  // log(R / S)
}
transformed data {
  real S_mean = mean(S);
  real y_mean = mean(y);
  real SS = dot_self(S - S_mean);
  real Sy = dot_product(S - S_mean, y - y_mean);
  real yy = dot_self(y - y_mean);
}
parameters {
  real<offset=y_mean, multiplier=0.1> level;  // of log(R / S) at the mean S
  real<offset=-7, multiplier=0.3> log_beta;
  real<lower=0> sigma;
}
transformed parameters {
  real beta = exp(log_beta);
}
model {
  target += normal_lupdf(level + beta * S_mean | 1, 1);
  log_beta ~ normal(-7, 0.5);
  sigma ~ std_normal();
  target += -N * log(sigma) - (yy + beta * (2 * Sy + beta * SS) + N * square(y_mean - level)) / (2 * square(sigma));
}
generated quantities {
  real alpha = exp(level + beta * S_mean);
}
