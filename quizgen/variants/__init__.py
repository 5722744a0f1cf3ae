"""From a question and a seed to a variant: draw, solve, choose the options and fill the prose."""
