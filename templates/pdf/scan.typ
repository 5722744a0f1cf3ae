{# A paper whose boxes sit beside their questions. It reports where they fell.
   Measuring is slow, so only with `may_break` is a question checked for being taller than a page. #}
{% import "pdf/macros.typ" as show with context %}
{% set width, height = room %}
{% set is_large = booklet.student.large_print %}
{% set unit = 1.3 if is_large else 1 %}
#import "/scan-style.typ": *
#set document(title: {{ string(booklet.title) }}, date: none)
#set page(
  width: {{ layout.PAGE_SIZES[size][0] }}pt, height: {{ layout.PAGE_SIZES[size][1] }}pt,
  margin: (x: {{ margins[0] }}pt, y: {{ margins[1] }}pt),
  header-ascent: 26pt, footer-descent: 32pt,
  header: pad(left: 8pt, right: 62pt, text(size: 9pt, {% if booklet.header %}[{{ prose(booklet.header) }}]{% else %}running-head({{ string(booklet.title) }}, {{ string(booklet.owner) }}){% endif %})),
  footer: context align(center, small[Page #here().page() of {{ codes | length }}]),
  background: page-marks(
    ({% for number, (x, y) in marks.corner_marks(size).items() %}({{ marks.PATTERNS[number] }}, {{ x }}, {{ y }}), {% endfor %}), {{ marks.MARK_SIDE }}pt,
    ({% for code in codes %}{{ string(code) }}, {% endfor %}), ({{ marks.code_places(size) | join(", ") }}), {{ marks.CODE_SIDE }}pt,
  ),
)
{% if not may_break %}
#let together(width, height, body, above: 1.6em) = block(width: 100%, above: above, breakable: false, body)
{% endif %}
#show: prose-style.with(size: {{ 18 if is_large else 10.5 }}pt, width: {{ width - 40 }}pt)
#block({
  spot("identity", {{ width }}pt, {{ 60 if is_large else 35 }}pt)
  identity({{ string(booklet.student.name) }}, {{ string(booklet.student.id) }}, {{ width }}pt, height: {{ 60 if is_large else 35 }}pt)
})
{% if booklet.cover %}
#v(2em)
{{ prose(booklet.cover) }}
#how-to-answer()
#pagebreak()
{% else %}
#{{ show.title(booklet) }}
#how-to-answer()
{% endif %}
{% if is_large %}
#show image: it => box(scale(150%, reflow: true, shrunk(it, {{ width / 1.7 }}pt, 250pt)))
{% endif %}
{% for question in booklet.questions %}
{% set figures = question.variant.figures %}
#together({{ width }}pt, {{ height }}pt, {
{% if question.section %}
  {{ show.section(question.section) }}
  v(0.3em)
{% endif %}
  {{ show.prompt(question) }}
{% for shown in question.parts %}
{% set part, widget = shown.part, shown.part.widget %}
{% set field = string(question.number ~ shown.letter) %}
{% set inner = width - (2.15 * (18 if is_large else 10.5) if shown.letter else 0) %}
{% set ask %}[{% if shown.letter %}#text(fill: grey)[({{ shown.points }})] {% endif %}#[{{ prose(part.ask, figures, inline=true) }}]{% if part.instruction %} #emph[{{ prose(part.instruction, inline=true) }}]{% endif %}]{% endset %}
{% set space = "%dpt" % (layout.USUAL_SPACE if part.space is none else part.space) %}
  together({{ width }}pt, {{ height }}pt, above: 1.2em, lettered("{{ shown.letter }}", {
{% if shown.box.on_scans == "bubbles" %}
    {{ ask }}
    picked({{ field }}, {{ inner }}pt, {{ unit }}, {{ show.option_entries(question, shown) }})
    block(height: {{ part.space or 0 }}pt, spacing: 0pt)
{% elif shown.box.on_scans == "bubble_rows" %}
    {{ ask }}
    options({{ inner }}pt, ({% for option in shown.options %}("{{ option.letter }}", [{{ prose(option.text, figures, inline=true, roomy=true) }}], false), {% endfor %}))
    picked-each({{ field }}, {{ [unit, (inner - 40) / (21 * shown.options | length)] | min }}, ({% for label in widget.labels[0] %}"{{ label }}", {% endfor %}), ({% for option in shown.options %}"{{ option.letter }}", {% endfor %}))
    block(height: {{ part.space or 0 }}pt, spacing: 0pt)
{% elif shown.box.on_scans == "cells" %}
    with-boxes({{ inner }}pt, {{ ask }}, cells({{ field }}, {{ 18 * unit }}pt, {{ 25 * unit }}pt, {{ cell_count(widget) }}), {{ space }})
{% elif shown.box.on_scans == "entries" %}
    with-boxes({{ inner }}pt, {{ ask }}, entries({{ field }}, {{ inner }}pt, {{ unit }}, ({% for row in widget.labels %}({% for label in row %}"{{ label }}", {% endfor %}), {% endfor %}), {{ cell_count(widget) }}), {{ space }})
{% else %}
{% set box_width, box_height = shown.box.width, shown.box.height %}
    with-boxes({{ inner }}pt, {{ ask }}, area({{ field }}, {{ [inner, [box_width, 216] | max * unit] | min }}pt, {{ box_height }}pt), {{ "0pt" if shown.box.holds_working else space }})
{% endif %}
  }))
{% endfor %}
})
{% endfor %}
#report-layout()
{% if needs_filler %}
#working-page()
{% endif %}
