"""Building, grading and correcting, in memory. `folders/` keeps the results on disk, and `service/` in a database."""
