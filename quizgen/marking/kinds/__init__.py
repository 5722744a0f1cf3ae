"""Each kind's rule: how it reads an answer, judges it, and is shown. A module here is named after its kind."""
