title: User-based collaborative filtering
tags: [recommenders]
params: {s: 'shuffled([decimal(0.5, 0.9, 0.1), decimal(0.2, 0.4, 0.1), -decimal(0.2, 0.6, 0.1)])', r: 'integers(3, 1, 5)', means: 'integers(3, 4, 8) / 2', own: 'decimal(2.5, 3.5, 0.5)'}
where: [0 not in r - means, 1 < prediction < 5, abs(prediction - own) > 0.2]
steps:
  prediction: neighbour_rating(s, r, means, own)
prompt: |
  A user's mean rating is << own >>. Three other users have rated a film that this user has not seen.

  << table([s, r, means], ["other user", 1, 2, 3], ["similarity to the user", "rating of the film", "mean rating"]) >>
parts:
  prediction:
    kind: number
    ask: The predicted rating is the user's own mean plus a weighted average of how far each other user's rating is from their own mean. The weights are the similarities, divided by the sum of their absolute values. What is the predicted rating?
    answer: prediction
    decimals: 2
solution: Subtracting each mean removes how generous a rater is. A user with opposite tastes who disliked the film raises the prediction.
