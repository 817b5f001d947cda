data {
  int n;
  matrix[n, n] precision;
}
parameters {
  vector[n] x;
}
model {
  target += -0.5 * dot_product(x, precision * x);
}
