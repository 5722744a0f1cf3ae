title: Which coin is it?
tags: [map, mle, word-problem]
params:
  data: sample("bernoulli", integer(4, 7), choice(values))
  values: '[choice(0.2, 0.3), 0.5, choice(0.7, 0.8)]'
  counts: shuffled([1, integer(2, 3), integer(5, 9)])
  luck: integer(1, 100)
steps:
  fits: '[likelihood("bernoulli", data, values[0]), likelihood("bernoulli", data, values[1]), likelihood("bernoulli", data, values[2])]'
  products: fits * counts / sum(counts)
  ml: values[index(fits, max(fits))]
  best: map_estimate("bernoulli", data, grid_prior(values, counts))
labels: {ml: "off", best: "off"}
where:
  - count(fits, max(fits)) == 1 and count(products, max(products)) == 1
  # The MAP estimate usually follows the likelihood or the prior, so most such draws are passed over. The rest favour 0.5.
  - best not in [ml, values[argmax(counts)]] or best != 0.5 and luck <= (8 if ml == values[argmax(counts)] else 20)
mistakes: {best.prior_ignored: {shortcut: true}, best.data_ignored: {shortcut: true}}
prompt: |
  A bag holds << sum(counts) >> coins: << counts[0] >> with $P(\text{heads}) = << values[0] >>$, << counts[1] >> with << values[1] >>
  and << counts[2] >> with << values[2] >>. You take one at random and toss it << len(data) >> times, independently.
  The number of heads is << sum(data) >>.
parts:
  ml:
    kind: choice
    ask: Among the three values, which is the maximum-likelihood estimate of your coin's $P(\text{heads})$?
    answer: ml
    options: ['values[0]', 'values[1]', 'values[2]']
  map:
    kind: choice
    ask: With the share of each kind of coin in the bag as the prior, which is the MAP estimate?
    answer: best
    options: ['values[0]', 'values[1]', 'values[2]']
solution: |
  | $P(\text{heads})$ | likelihood of the sequence | prior | product |
  |---|---|---|---|
  <% for i in range(3) %>
  | << values[i] >> | << sigfigs(fits[i], 3) >> | << counts[i] >>/<< sum(counts) >> | << sigfigs(products[i], 3) >> |
  <% endfor %>

  The likelihood is highest at << ml >>, and the product at << best >>.
examples:
  - with: {data: "[1, 1, 1, 0]", values: "[0.2, 0.5, 0.8]", counts: "[2, 5, 1]"}
    expect: {ml: 0.8, map: 0.5}
