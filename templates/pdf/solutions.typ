{% import "pdf/macros.typ" as show with context %}
{{ show.opening(booklet, suffix=": solutions") }}
#let title = align(center, heading({{ string(booklet.title ~ ": solutions") }}))
{% for question in booklet.questions %}
#{{ "titled.with(title)" if loop.first else "together" }}({{ show.width }}pt, {{ show.height }}pt, {
  {{ show.prompt(question) }}
{% for shown in question.parts %}
  {{ show.part(question, shown, keys=true) }}
{% endfor %}
  solution(
    ({% for shown in question.parts %}("Key{{ ' (%s)' % shown.letter if shown.letter }}:", [{{ prose(shown.key, inline=true) }}]), {% endfor %}),
    [{{ prose(question.variant.solution, question.variant.figures) }}],
  )
})
{% endfor %}
