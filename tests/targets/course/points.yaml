title: A labelling
params:
  pts: points(4, 0, 6)
prompt: |
  Here are four points.

  << plot_points(pts) >>
parts:
  labels:
    kind: labelling
    length: 4
    accept: not realizes(halfspaces(2), pts, response)
    ask: Give a labelling that no line makes.
