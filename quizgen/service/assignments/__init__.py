"""What a course has set and for when, with the papers that were drawn for it."""
