"""The database: its connection and migrations, and the secrets, large files and short-lived values in it."""
