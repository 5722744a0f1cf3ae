{# A paper that takes the room it needs, as one in large print must. #}
{% import "pdf/macros.typ" as show with context %}
{% set zoom = 18 / 11 if booklet.student.large_print else 1 %}
{{ show.opening(booklet, 11 * zoom) }}
{{ show.cover(booklet) }}
#pagebreak()
{% if booklet.student.large_print %}
#show image: it => box(scale(150%, reflow: true, shrunk(it, {{ show.width / 1.6 }}pt, 250pt)))
{% endif %}
{% for question in booklet.questions %}
#together({{ show.width }}pt, {{ show.height }}pt, {
{% if question.section %}
  {{ show.section(question.section) }}
  v(0.5em)
{% endif %}
  {{ show.prompt(question) }}
{% for shown in question.parts %}
{% set box_width, box_height = shown.box.width, shown.box.height %}
  together({{ show.width }}pt, {{ show.height }}pt, {
    {{ show.part(question, shown) }}
    v({{ [shown.working_room, 18] | max }}pt)
    align(right, {{ show.answer_box(question, shown, [box_width * zoom, show.width] | min, [box_height * zoom, 540] | min) }})
  })
{% endfor %}
})
{% endfor %}
#even-ending()
