{% include "polls/slide-style.typ" %}
#let polls = (
{% for poll, bars, is_twin in polls %}
{% set figures = poll.variant.figures %}
  (
    name: {{ string("Poll " ~ poll.label ~ (", second vote" if is_twin else "")) }},
    answered: {{ (poll.variant.slot not in repeated) | lower }},
    question: [{{ prose(poll.prose, figures) }}],
    instruction: {% if poll.part.instruction %}[{{ prose(poll.part.instruction, inline=true) }}]{% else %}none{% endif %},
    options: (
{% for bar in bars if poll.bare_options %}
      (letter: {{ string(bar.letter) }}, right: {{ bar.right | lower }}, toxic: {{ bar.toxic | lower }}, body: [{{ prose(bar.label, figures, inline=true) }}]),
{% endfor %}
    ),
    key: {% if not poll.part.has_written_key %}none{% else %}[{{ prose(poll.part.shown_answer, figures, inline=true) }}]{% endif %},
    {# The solution covers every part, so it waits for the last. #}
    solution: {% if poll.variant.solution and poll.part.id == poll.variant.parts[-1].id %}[{{ prose(poll.variant.solution, figures) }}]{% else %}none{% endif %},
  ),
{% endfor %}
)
#deck({{ string(title) }}, polls, link: {{ string(link) }}, code: {{ code or "none" }})
