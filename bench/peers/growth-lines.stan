// The twin of examples/plugins/GrowthLines.java. Plots are numbered from 1, in the order of their names.
data {
  int N;
  int J;
  array[N] int plot;
  vector[N] week;
  vector[N] height;
}
parameters {
  real intercept;
  real slope;
  real<lower=0> sigma;
  vector<lower=0>[2] sd_;
  cholesky_factor_corr[2] L;
  matrix[2, J] z;
}
transformed parameters {
  matrix[2, J] effects = diag_pre_multiply(sd_, L) * z;
  vector[J] rate = slope + effects[2]';
}
model {
  intercept ~ normal(10, 5);
  slope ~ normal(0, 3);
  sigma ~ lognormal(0, 0.5);
  sd_ ~ normal(0, 2);
  L ~ lkj_corr_cholesky(2);
  to_vector(z) ~ std_normal();
  height ~ normal(intercept + effects[1, plot]' + rate[plot] .* week, sigma);
}
