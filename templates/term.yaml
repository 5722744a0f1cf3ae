# yaml-language-server: $schema=schemas/course.json
# A whole term from the shipped bank. Change the dates, and delete what you do not teach.
# Build it:  quizgen course build
# Host it:   quizgen serve
title: Machine Learning
timezone: UTC
roster: roster.csv
late: {days: 6, most: 3, credit: [0.75, 0.5, 0.25]}
categories:
  written: {weight: 25, drop_lowest: 1}
  programming: {weight: 15}
  exams: {weight: 55}
  polls: {weight: 5}
assignments:
  # Week 1
  poll-trees: {use: polls/trees, category: polls}
  # Week 2
  poll-knn: {use: polls/knn, category: polls}
  hw1: {use: homework/id3, category: written, opens: 2027-01-12 12:00, due: 2027-01-19 23:59, tries: 3, to: [html]}
  # Week 3
  poll-perceptron: {use: polls/perceptron, category: polls}
  hw2: {use: homework/trees-in-code, category: programming, opens: 2027-01-19 12:00, due: 2027-01-26 23:59, tries: 3, to: [html]}
  # Week 4
  poll-regression: {use: polls/regression, category: polls}
  poll-evaluation: {use: polls/evaluation, category: polls}
  hw3: {use: homework/neighbours-and-separators, category: written, opens: 2027-01-26 12:00, due: 2027-02-02 23:59, tries: 3, to: [html]}
  # Week 5
  hw4: {use: homework/least-squares, category: written, opens: 2027-02-02 12:00, due: 2027-02-09 23:59, tries: 3, to: [html]}
  midterm1: {use: exams/midterm1, category: exams, opens: 2027-02-11 10:00, closes: 2027-02-11 11:20, to: [pdf]}
  # Week 6
  poll-logistic: {use: polls/logistic, category: polls}
  # Week 7
  poll-networks: {use: polls/networks, category: polls}
  hw5: {use: homework/logistic-in-code, category: programming, opens: 2027-02-16 12:00, due: 2027-02-23 23:59, tries: 3, to: [html]}
  # Week 8
  poll-deep: {use: polls/deep, category: polls}
  hw6: {use: homework/gradients, category: written, opens: 2027-02-23 12:00, due: 2027-03-02 23:59, tries: 3, to: [html]}
  # Week 9
  poll-bayes: {use: polls/bayes, category: polls}
  poll-theory: {use: polls/lecture16, category: polls}
  hw7: {use: homework/network-in-code, category: programming, opens: 2027-03-02 12:00, due: 2027-03-09 23:59, tries: 3, to: [html]}
  # Week 10
  hw8: {use: homework/estimation, category: written, opens: 2027-03-09 12:00, due: 2027-03-16 23:59, tries: 3, to: [html]}
  hw9: {use: homework/pac, category: written, opens: 2027-03-09 12:00, due: 2027-03-16 23:59, tries: 3, to: [html]}
  midterm2: {use: exams/midterm2, category: exams, opens: 2027-03-18 10:00, closes: 2027-03-18 11:20, to: [pdf]}
  # Week 11
  poll-kernels: {use: polls/kernels, category: polls}
  poll-graphical: {use: polls/graphical, category: polls}
  # Week 12
  poll-sequences: {use: polls/sequences, category: polls}
  poll-ensembles: {use: polls/ensembles, category: polls}
  hw10: {use: homework/kernels, category: written, opens: 2027-03-23 12:00, due: 2027-03-30 23:59, tries: 3, to: [html]}
  # Week 13
  poll-rl: {use: polls/rl, category: polls}
  hw11: {use: homework/sequences, category: written, opens: 2027-03-30 12:00, due: 2027-04-06 23:59, tries: 3, to: [html]}
  # Week 14
  poll-clustering: {use: polls/clustering, category: polls}
  poll-pca: {use: polls/pca, category: polls}
  poll-recommenders: {use: polls/recommenders, category: polls}
  hw12: {use: homework/policies, category: written, opens: 2027-04-06 12:00, due: 2027-04-13 23:59, tries: 3, to: [html]}
  # Week 15
  poll-fairness: {use: polls/fairness, category: polls}
  hw13: {use: homework/unsupervised, category: written, opens: 2027-04-13 12:00, due: 2027-04-20 23:59, tries: 3, to: [html]}
  # Week 16
  hw14: {use: homework/fairness, category: written, opens: 2027-04-20 12:00, due: 2027-04-27 23:59, tries: 3, to: [html]}
  final: {use: exams/final, category: exams, opens: 2027-04-30 10:00, closes: 2027-04-30 13:00, to: [pdf]}
letters: {A: 90, B: 80, C: 70, D: 60, F: 0}
