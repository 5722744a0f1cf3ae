title: The slope of the Huber loss
tags: [regression, derivation]
params: {c: 'integer(1, 4)'}
symbols: {r: [-9, 9]}
steps:
  L: r^2 / 2 if abs(r) <= c else c * abs(r) - c^2 / 2
  slope: r if abs(r) <= c else c * sign(r)
labels: {slope: "L'(r)"}
prompt: The Huber loss of a residual $r$ is $$L(r) = << L >>$$
parts:
  slope: {kind: formula, ask: Give the derivative of $L$ for every $r$., answer: slope}
mistakes:
  sign_lost: {set: {slope: r if abs(r) <= c else c}, say: The slope of $\lvert r \rvert$ is $-1$ where $r$ is negative.}
  two_kept: {set: {slope: 2 * r if abs(r) <= c else c * sign(r)}, say: The factor ½ cancels the 2 from the square.}
  factor_lost: {set: {slope: r if abs(r) <= c else sign(r)}, say: The constant factor of $\lvert r \rvert$ stays.}
solution: Differentiate each case. The slope is the residual clipped to $[-<< c >>, << c >>]$, so an outlier pulls no harder than any other large residual.
examples:
  - expect: {slope: 'diff(L, r)'}
