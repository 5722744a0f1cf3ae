title: Split
questions: [twice, terms]
