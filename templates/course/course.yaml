# yaml-language-server: $schema=schemas/course.json
# Build it:  quizgen course build
# Grade it:  quizgen course grades
# Host it:   quizgen serve
title: Machine Learning
timezone: UTC
roster: roster.csv
late: {days: 6, most: 3, credit: [0.75, 0.5, 0.25]}
categories:
  homework: {weight: 50}
  quizzes: {weight: 45}        # add drop_lowest: 1 to leave out each student's worst
  polls: {weight: 5}
assignments:
  hw1: {use: homework/trees, category: homework, due: 2027-01-14 23:59, tries: 3}
  quiz1: {use: exam.yaml, category: quizzes, opens: 2027-01-19 10:00, closes: 2027-01-19 11:00}
  lecture1: {use: poll.yaml, category: polls}
  project: {scores: project.csv, points: 50, category: homework, due: 2027-03-25 23:59}
letters: {A: 90, B: 80, C: 70, D: 60, F: 0}
