title: Recurrent networks and language models compared
tags: [sequences, concepts]
prompt: Which statements about sequence models are true?
parts:
  statements:
    kind: select
    pick: 4
    options:
      - {text: A recurrent layer uses the same weights at every time step., correct: true, group: shared}
      - {text: A recurrent layer needs more parameters for a longer sequence., group: shared, say: Its weights are shared over time.}
      - {text: Gradient clipping is a remedy for exploding gradients., correct: true, group: clip}
      - {text: Gradient clipping is a remedy for vanishing gradients., group: clip, say: It only makes gradients smaller.}
      - {text: A model's perplexity cannot be less than 1., correct: true, group: perplexity}
      - {text: A better language model has a higher perplexity on test text., group: perplexity, say: Lower is better.}
      - {text: A bigram model predicts each word from only the word before it., correct: true, group: markov}
      - {text: Greedy decoding always finds the most probable whole sequence., group: markov, say: A less probable first token can lead to a more probable sequence.}
      - {text: Teacher forcing feeds the true previous token to the model during training., correct: true, group: teacher}
      - {text: Raising the temperature changes which token is the most probable., group: teacher, say: It flattens the probabilities and keeps their order.}
solution: Sharing weights over time keeps a recurrent network small, and multiplies its gradient by the same matrix again and again. Perplexity is the exponential of a cross-entropy, which is never negative.
