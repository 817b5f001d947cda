// The twin of examples/plugins/OralDose.java.
functions {
  vector flows(real time, vector amount, real uptake, real vmax, real km) {
    real absorbed = uptake * amount[1];
    return [-absorbed, absorbed - vmax * amount[2] / (km + amount[2])]';
  }
}
data {
  int N;
  array[N] real hour;
  vector[N] plasma;
}
parameters {
  real<lower=0> uptake;
  real<lower=0> vmax;
  real<lower=0> km;
  real<lower=0> sigma;
}
model {
  array[N] vector[2] amounts = ode_rk45(flows, [10, 0]', 0, hour, uptake, vmax, km);
  uptake ~ lognormal(0, 0.5);
  vmax ~ lognormal(0, 0.3);
  km ~ lognormal(1.5, 0.3);
  sigma ~ lognormal(-2, 0.5);
  plasma ~ lognormal(log(amounts[ : , 2]), sigma);
}
