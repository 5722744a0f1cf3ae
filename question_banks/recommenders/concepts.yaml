title: What collaborative filtering needs
tags: [recommenders, concepts]
prompt: Which statements about recommender systems are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: Matrix factorization of ratings alone cannot learn a vector for an unrated item., correct: true, group: cold}
      - {text: Collaborative filtering needs a description of each item's content., group: cold, say: It uses only who rated what.}
      - {text: 'With the item vectors fixed, the squared loss is convex in the user vectors.', correct: true, group: convex}
      - {text: The squared loss is convex in the user and item vectors jointly., group: convex, say: 'Negating both gives an equally good model, but their average is zero.'}
      - {text: Rotating all the user and item vectors together leaves the predictions unchanged., correct: true, group: unique}
      - {text: The best user and item vectors are unique., group: unique, say: Any rotation of them all predicts the same.}
      - {text: 'With explicit ratings, the loss is usually summed over only the observed ratings.', correct: true, group: missing}
      - {text: 'With explicit ratings, a missing rating shows that the user dislikes the item.', group: missing, say: Most items have simply never been seen.}
      - {text: Logged clicks are biased towards the items that were recommended., correct: true, group: loop}
      - {text: Logged clicks are a uniform random sample of the users' tastes., group: loop, say: Users can click only on what they were shown.}
solution: Collaborative filtering learns from ratings alone, so a new item has no vector. The loss is convex in either side but not in both, which suggests alternating least squares. What is observed depends on what was shown.
