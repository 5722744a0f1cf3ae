{# The answer boxes without the questions: the outline that Gradescope asks for before scans. #}
{% import "pdf/macros.typ" as show with context %}
{{ show.opening(booklet) }}
{{ show.cover(booklet, blank=true) }}
{% for page in pages %}
#pagebreak()
{% for cell in page %}
#cell({{ show.width }}pt, {{ cell.height }}pt, "",
{% if cell.part in (layout.PROMPT, layout.CONTINUED) %}
  question-head({{ cell.question + 1 }}, [], []))
{% elif cell.part >= 0 %}
  [], answer: answer-box({{ cell.box_width }}pt, {{ cell.box_height }}pt, "Question {{ cell.question + 1 }}, part {{ cell.part + 1 }}", (), none))
{% else %}
  [])
{% endif %}
{% endfor %}
{% endfor %}
#even-ending()
