"""The jobs that draw, extend and change an assignment's papers, and that make its files."""
