// Gompertz growth with lognormal counts and no gaps. A Kalman filter integrates the states out, and none is drawn.
data {
  int<lower=2> T;
  vector[T] y;  // log count
}
parameters {
  real<lower=0, upper=2> r;
  real<offset=2> log_K;
  vector<lower=0>[2] sigma;  // of the process, and of the counts
}
model {
  vector[T] means;
  vector[T] variances;
  real mu = 2.5;
  real v = 4;
  real a = 1 - r;
  real a2 = square(a);
  real c = r * log_K;
  vector[2] s2 = square(sigma);
  for (t in 1:T) {
    means[t] = mu;
    variances[t] = v + s2[2];
    real gain = v / variances[t];
    mu = fma(a, fma(gain, y[t] - mu, mu), c);
    v = fma(a2, gain * s2[2], s2[1]);
  }
  y ~ normal(means, sqrt(variances));
  log_K ~ normal(2, 1);
  sigma ~ gamma(2, 5);
}
