{# Nothing is printed: the heights that the layout needs come back as metadata. #}
{% import "pdf/macros.typ" as show with context %}
{{ show.opening(booklet) }}
#context {
  let tall(body) = measure(block(width: {{ show.width }}pt, body)).height.pt()
  metadata((
    front: tall({{ show.front(booklet) }}),
    sections: ({% for question in booklet.questions %}{{ "tall(%s)" % show.section(question.section) if question.section else 0 }}, {% endfor %}),
    variants: (
{% for question in samples %}
      {{ string(question.variant.id) }}: (
{% for shown in question.parts %}
        (text: tall({{ show.body(question, loop.index0, columns=1) }}),
          ..option-sizes({{ show.width - layout.PART_INDENT }}pt, {{ show.option_entries(question, shown) if shown.bubbles else "()" }}.map(array.last))),
{% endfor %}
      ),
{% endfor %}
    ),
  ))
}
