// The twin of examples/plugins/TwoCohorts.java.
data {
  int N;
  vector[N] length;
}
parameters {
  ordered[2] mean_;
  vector<lower=0>[2] sd_;
  simplex[2] share;
}
model {
  mean_ ~ normal(20, 10);
  sd_ ~ lognormal(1, 0.4);
  share ~ dirichlet([4, 4]');
  for (n in 1:N)
    target += log_mix(share[1], normal_lpdf(length[n] | mean_[1], sd_[1]), normal_lpdf(length[n] | mean_[2], sd_[2]));
}
