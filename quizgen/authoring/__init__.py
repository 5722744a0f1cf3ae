"""The files that instructors write, read into checked models with a file and line for every error."""
