# The questions of exam.yaml for R/exams. `code` sets `key`, and for a choice the values of some mistakes in `wrong`.
conjunctions:
  code: |
    M <- sample(5:60, 1); eps <- sample(c(0.2, 0.1, 0.02), 1); delta <- sample(c(0.05, 0.01, 0.001), 1)
    bound <- function(logsize, e, d) ceiling((logsize + log(1 / d)) / e)
    key <- bound(M * log(3), eps, delta)
    wrong <- c(bound(M * log(2), eps, delta), bound(log(M), eps, delta), bound(M * log(3), delta, eps))
  digits: 0
  question: >
    The labels come from a conjunction over $M = `r M`$ Boolean features, and the learner returns one with no training
    error. How many examples guarantee a true error of at most $`r eps`$, with probability at least $`r 1 - delta`$?
  solution: >
    $|H| = 3^{`r M`}$, so $n = \lceil \frac{1}{`r eps`}(\ln|H| + \ln\frac{1}{`r delta`}) \rceil = `r key`$.
agnostic:
  code: |
    size <- 50 * sample(2:100, 1); eps <- sample(c(0.1, 0.05, 0.04), 1); delta <- sample(c(0.02, 0.01), 1)
    key <- ceiling((log(size) + log(2 / delta)) / (2 * eps^2))
  digits: 0
  question: >
    A team will choose among `r size` spam filters. By $n \ge \frac{1}{2\epsilon^2}(\ln|H| + \ln\frac{2}{\delta})$, how
    many emails put every training error within `r eps` of its true error, with probability `r 1 - delta`?
  solution: >
    $n = \lceil \frac{1}{2 \cdot `r eps`^2}(\ln `r size` + \ln\frac{2}{`r delta`}) \rceil = `r key`$.
error:
  code: |
    M <- sample(8:30, 1); n <- 100 * sample(3:20, 1); delta <- sample(c(0.1, 0.05, 0.01), 1)
    key <- (M * log(3) + log(1 / delta)) / n
    wrong <- (c(M * log(2), log(M), M * log2(3)) + log(1 / delta)) / n
  digits: 4
  question: >
    A conjunction over `r M` features fits all `r n` training examples. What is the smallest $\epsilon$ that the finite
    realizable bound guarantees with probability `r 1 - delta`?
  solution: >
    $\epsilon = \frac{1}{`r n`}(\ln 3^{`r M`} + \ln\frac{1}{`r delta`}) = `r fmt(key, 4)`$.
testset:
  code: |
    trained <- 1000 * sample(2:90, 1); eps <- sample(1:5, 1) / 100; delta <- sample(c(0.1, 0.05, 0.01), 1)
    key <- ceiling(log(2 / delta) / (2 * eps^2))
    wrong <- ceiling(c(log(2 * trained / delta), log(1 / delta), log2(2 / delta)) / (2 * eps^2))
  digits: 0
  question: >
    A hospital searched `r trained` classifiers and has fixed on one. By $n \ge \frac{1}{2\epsilon^2}(\ln|H| +
    \ln\frac{2}{\delta})$, how many fresh cases put its test error within `r eps`, with probability `r 1 - delta`?
  solution: >
    $|H| = 1$, so $n = \lceil \frac{1}{2 \cdot `r eps`^2}\ln\frac{2}{`r delta`} \rceil = `r key`$.
failure:
  code: |
    size <- 100 * sample(2:30, 1); n <- 5 * sample(20:24, 1); eps <- 0.1
    key <- size * exp(-n * eps)
  digits: 5
  question: >
    The target lies in a class of `r size` hypotheses, and a learner has `r n` examples. By $n \ge
    \frac{1}{\epsilon}(\ln|H| + \ln\frac{1}{\delta})$, how likely is a consistent hypothesis with error above `r eps`?
  solution: >
    $\delta = `r size` e^{-`r n` \cdot `r eps`} = `r fmt(key, 5)`$.
validation:
  code: |
    size <- sample(5:60, 1); n <- 100 * sample(20:25, 1); eps <- 0.04
    key <- 2 * size * exp(-2 * n * eps^2)
    wrong <- c(key / 2, key * 2, key / size)
  digits: 5
  question: >
    You compare `r size` models on `r n` fresh examples. One misses its true error by more than $\epsilon$ with
    probability at most $2e^{-2n\epsilon^2}$. What does the union bound give for $\epsilon = `r eps`$?
  solution: >
    $\delta = 2 \cdot `r size` e^{-2 \cdot `r n` \cdot `r eps`^2} = `r fmt(key, 5)`$.
bernoulli:
  code: |
    x <- sample(c(0, 1, rbinom(sample(5:12, 1), 1, 0.5)))
    key <- mean(x)
  digits: 3
  question: >
    The values `r toString(x)` were drawn from a Bernoulli distribution with $P(x = 1) = \phi$. Find the MLE of $\phi$.
  solution: >
    $\hat\phi = \frac{N_1}{N} = \frac{`r sum(x)`}{`r length(x)`} = `r fmt(key, 3)`$.
beta:
  code: |
    N <- sample(6:12, 1); k <- sample(N - 1, 1); a <- sample(2:8, 1); b <- sample(2:8, 1)
    key <- (k + a - 1) / (N + a + b - 2)
    wrong <- c(k / N, (k + a) / (N + a + b), a / (a + b))
  digits: 3
  question: >
    The prior is $p(\phi) \propto \phi^{a-1}(1 - \phi)^{b-1}$ with $a = `r a`$ and $b = `r b`$. Of $N = `r N`$ visitors,
    $N_1 = `r k`$ clicked. What is the MAP estimate of $\phi$?
  solution: >
    $\hat\phi = \frac{`r k` + `r a` - 1}{`r N` + `r a` + `r b` - 2} = `r fmt(key, 3)`$.
gamma:
  code: |
    x <- rpois(sample(4:7, 1), 4); alpha <- sample(2:12, 1); beta <- sample(1:4, 1)
    key <- (sum(x) + alpha - 1) / (length(x) + beta)
  digits: 2
  question: >
    Calls follow $P(x) = \lambda^x e^{-\lambda}/x!$, with prior $p(\lambda) \propto \lambda^{\alpha - 1}e^{-\beta\lambda}$,
    $\alpha = `r alpha`$ and $\beta = `r beta`$. You count `r toString(x)`. What is the MAP estimate of $\lambda$?
  solution: >
    $\hat\lambda = \frac{`r sum(x)` + `r alpha` - 1}{`r length(x)` + `r beta`} = `r fmt(key, 2)`$.
gaussian:
  code: |
    centre <- 5 * sample(2:6, 1); x <- centre + sample(2:8, 4); noise <- sample(c(9, 16), 1); spread <- sample(1:4, 1)
    key <- (sum(x) / noise + centre / spread) / (length(x) / noise + 1 / spread)
  digits: 2
  question: >
    Readings are Gaussian with mean $\mu$ and variance $\sigma^2 = `r noise`$. The prior has mean $\mu_0 = `r centre`$ and
    variance $\tau^2 = `r spread`$. You read `r toString(x)`. What is the MAP estimate of $\mu$?
  solution: >
    $\hat\mu = \frac{`r sum(x)`/`r noise` + `r centre`/`r spread`}{4/`r noise` + 1/`r spread`} = `r fmt(key, 2)`$.
