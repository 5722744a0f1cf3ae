{% import "pdf/macros.typ" as show with context %}
{{ show.opening(booklet) }}
{{ show.cover(booklet) if pages[0][0].part != layout.FRONT }}
{% for page in pages %}
{{ "#pagebreak()" if page[0].part != layout.FRONT }}
{% for cell in page %}
{% set question = booklet.questions[cell.question] %}
#cell({{ show.width }}pt, {{ cell.height }}pt, {{ string(question.variant.question) }},
{% if not fit %}
  top: {{ layout.END_MARGIN + page[:loop.index0] | sum("height") }}pt,
{% endif %}
{% if cell.part == layout.FRONT %}
  {{ show.front(booklet) }})
{% elif cell.part == layout.SECTION and question.section %}
  {{ show.section(question.section) }})
{% elif cell.part == layout.CONTINUED %}
  question-head({{ question.number }}, [{{ "continued" if page[1].part < question.parts | length else "room for working" }}], {{ string("ref " ~ question.variant.id) }}))
{% elif 0 <= cell.part < question.parts | length %}
  {{ show.body(question, cell.part, cell.columns) }},
  answer: {{ show.answer_box(question, question.parts[cell.part], cell.box_width, cell.box_height, cell.columns) }},
  answer-height: {{ cell.box_height }}pt, foot: {{ cell.foot }}pt)
{% else %}
  [])
{% endif %}
{% endfor %}
{% endfor %}
#even-ending()
