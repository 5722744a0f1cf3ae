"""Photos and PDFs that students hand in."""
