"""A release as files for a platform. An export never solves, and the same release gives the same bytes."""
