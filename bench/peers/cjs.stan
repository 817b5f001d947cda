// Cormack-Jolly-Seber with both rates varying by time, from counts for each interval, under uniform priors.
data {
  int<lower=2> K;        // intervals
  vector[K] survived;
  vector[K] recaptured;
  vector[K] vanished;    // released at the interval's start and never seen again
}
transformed data {
  vector[K] missed = survived - recaptured;
}
parameters {
  vector<lower=0, upper=1>[K] phi;
  vector<lower=0, upper=1>[K] p;
}
model {
  vector[K + 1] chi;
  chi[K + 1] = 1;
  for (i in 1:K) {
    int t = K + 1 - i;
    chi[t] = 1 - phi[t] * (1 - (1 - p[t]) * chi[t + 1]);
  }
  target += dot_product(survived, log(phi)) + dot_product(recaptured, log(p)) + dot_product(missed, log1m(p))
            + dot_product(vanished, log(chi[1:K]));
}
