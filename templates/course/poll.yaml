# yaml-language-server: $schema=schemas/exam.json
# Export it:  quizgen poll export poll.yaml --to slides
title: Lecture polls
poll:
  credit: participation
  toxic: -1
questions:
  - use: questions/test-set
    as: choice
  - vc/intervals
