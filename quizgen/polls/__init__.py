"""Lecture polls: freezing them, writing them for a polling tool, and scoring the votes."""
