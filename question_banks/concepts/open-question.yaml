title: Your own question
tags: [concepts, poll]
prompt: What question do you still have about today's material?
parts:
  question: {kind: text}
solution: There is no wrong answer. Any real question earns the point.
