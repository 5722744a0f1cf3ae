{# The answer boxes without the questions: the outline that Gradescope asks for before scans. #}
{% import "pdf/macros.typ" as show with context %}
{{ show.opening(booklet) }}
{{ show.cover(booklet, blank=true) if pages[0][0].part != layout.FRONT }}
{% for page in pages %}
{{ "#pagebreak()" if page[0].part != layout.FRONT }}
{% for cell in page %}
#cell({{ show.width }}pt, {{ cell.height }}pt, "",
  {{ show.front(booklet) if cell.part == layout.FRONT else "question-head(%d, [], [])" % (cell.question + 1) if cell.part in (0, layout.CONTINUED) else "[]" }},
{% if cell.part >= 0 %}
  answer: answer-box({{ cell.box_width }}pt, {{ cell.box_height }}pt, "Question {{ cell.question + 1 }}, part {{ cell.part + 1 }}", (), none), foot: {{ cell.foot }}pt,
{% endif %}
)
{% endfor %}
{% endfor %}
#even-ending()
