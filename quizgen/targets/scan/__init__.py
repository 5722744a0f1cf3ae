"""Papers that quizgen reads back from scans: each page names itself, and the release records where its boxes are."""
