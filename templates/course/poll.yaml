# yaml-language-server: $schema=schemas/exam.json
# Export it:  quizgen poll export poll.yaml --to google-forms --to slides
# Score it:   quizgen poll score poll.yaml responses.csv --roster roster.csv
title: Lecture polls
# For late credit, say when class ends:
# timezone: America/New_York
# closes: 2027-02-10 15:20
poll:
  credit: participation        # or correctness
  late: [{hours: 24, credit: 0.5}]
  toxic: -1                    # the score for the absurd option
questions:
  - use: questions/test-set
    as: choice
    twin: true                 # a second vote, with fresh numbers
  - vc/intervals
  - concepts/open-question
