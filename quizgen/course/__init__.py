"""The rules of a term. They take values and return values: nothing here reads a file, a database or a clock."""
