# A fictional course that "quizgen demo" wrote.
title: Machine Learning (demo)
timezone: {{ zone }}
late: {days: 2, credit: [0.75, 0.5]}
categories:
  homework: {weight: 50}
  exams: {weight: 45}
  polls: {weight: 5}
assignments:
  hw1: {use: homework/trees, category: homework, due: {{ day(-21) }} 23:59, tries: 3}
  hw2: {use: homework/regression, category: homework, due: {{ day(-12) }} 23:59, tries: 3}
  lecture16: {use: polls/lecture16, category: polls, closes: {{ day(-9) }} 11:00, to: [{{ poll_targets | join(", ") }}]}
  midterm: {use: exams/lecture16, category: exams, closes: {{ day(-6) }} 11:00, to: [{{ targets | join(", ") }}]}
  project: {title: Project, scores: project.csv, points: 30, category: homework, due: {{ day(-4) }} 23:59}
  hw3: {use: homework/pac, category: homework, due: {{ day(6) }} 23:59, tries: 3}
letters: {A: 90, B: 80, C: 70, D: 60, F: 0}
