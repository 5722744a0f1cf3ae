title: Issued on paper
questions: [pick, typed]
