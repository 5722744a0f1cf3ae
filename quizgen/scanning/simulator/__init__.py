"""Fictional students who fill in papers, and the copiers and phones that capture them: for the demo and for tests."""
