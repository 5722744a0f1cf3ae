title: A polynomial kernel and its features
tags: [kernels]
params: {x: 'distinct_integers(2, -3, 3)', z: 'distinct_integers(2, -2, 3)', c: 'integer(2, 4)', d: 'integer(3, 12)'}
where: x != z and 0 not in x * z and abs(dot(x, z) + c) > 2
steps:
  k: polynomial_kernel(x, z, 2, c)
  weight: 2 * c
  features: (d + 1) * (d + 2) / 2
labels: {k: 'k(x, z)', weight: a^2}
prompt: Take the kernel $k(x, z) = (x \cdot z + << c >>)^2$.
parts:
  value: {kind: number, ask: 'What is $k(x, z)$ for $x = (<< x >>)$ and $z = (<< z >>)$?', answer: k}
  weight: {kind: number, ask: 'In two dimensions, $k(x, z) = \phi(x) \cdot \phi(z)$ for $\phi(x) = (x_1^2,\ x_2^2,\ \sqrt{2}\, x_1 x_2,\ a x_1,\ a x_2,\ << c >>)$. What is $a^2$?', answer: weight}
  features: {kind: number, ask: 'For inputs with $d = << d >>$ features, $\phi$ has one entry for each monomial of degree at most 2. How many entries is that?', answer: features}
mistakes:
  cross_term_once: {set: {weight: c}, say: Squaring the sum gives each cross term twice.}
  ordered_pairs: {set: {features: d^2 + d + 1}, say: $x_1 x_2$ and $x_2 x_1$ are one monomial.}
solution: Expand the square as $(x \cdot z)^2 + << 2 * c >>\, x \cdot z + << c^2 >>$. There are $d (d + 1) / 2$ quadratic monomials, $d$ linear ones and the constant, yet the kernel needs only one dot product.
