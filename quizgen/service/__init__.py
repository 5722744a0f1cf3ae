"""The web service: pages and a JSON API over releases and grading. All its state is in one database."""
