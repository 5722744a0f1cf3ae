title: Sums, Spring 2030
timezone: America/New_York
late:
  days: 1
  most: 1
  credit: [0.5]
categories:
  quizzes: {weight: 50}
  exams: {weight: 30}
  polls: {weight: 20}
assignments:
  quiz: {use: quiz, title: Quiz, category: quizzes, opens: '2030-03-01 06:00', due: '2030-03-01 08:00'}
  midterm: {use: exam, title: Midterm, category: exams, minutes: 30}
  lecture1: {use: poll, title: Lecture, category: polls}
  lecture2: {use: poll, title: Lecture, category: polls}
  project: {scores: project.csv, title: project, points: 10, category: exams}
  homework: {use: exams/homework/homework.yaml, title: Homework, category: exams, closes: '2030-03-20 12:00', minutes: 30}
  hw: {use: exams/hw/hw.yaml, title: hw, category: quizzes, due: '2030-04-01 12:00', tries: 3}
letters: {A: 90, B: 50, F: 0}
