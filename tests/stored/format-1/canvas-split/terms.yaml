prompt: A deep tree is fitted to ten points.
parts:
  error: {kind: choice, ask: Which holds?, options: [{text: bias<variance, correct: true}, {text: bias>variance}]}
  fit: {kind: true_false, ask: It overfits., answer: "true"}
