"""What staff import and decide, and the marks and scores that follow from it."""
