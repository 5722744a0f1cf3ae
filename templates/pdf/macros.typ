{% set width, height = layout.text_size(size) %}

{% macro opening(booklet, text_size=11, suffix="") %}
#import "/style.typ": *
#show: booklet.with(
  title: {{ string(booklet.title ~ suffix) }},
  header: {% if booklet.header %}[{{ prose(booklet.header) }}]{% else %}running-head({{ string(booklet.title ~ suffix) }}, {{ string(booklet.owner) }}){% endif %},
  paper: "{{ 'us-letter' if size == 'letter' else size }}",
  margin: (x: {{ layout.SIDE_MARGIN }}pt, y: {{ layout.END_MARGIN }}pt),
  size: {{ text_size }}pt,
  width: {{ width - layout.PART_INDENT }}pt,
)
{% endmacro %}

{% macro cover(booklet, blank=false) %}
#identity({{ string(booklet.student.name) }}, {{ string(booklet.student.id) }}, {{ width }}pt)
{% if booklet.cover %}
#v(2em)
#[#show: {{ "hide" if blank else "it => it" }}
{{ prose(booklet.cover) }}]
{% else %}
#cover({{ string(booklet.title) }}, {{ string(booklet.edition) }},
  ({% for fact in booklet.facts %}{{ string(fact) }}, {% endfor %}),
  [{{ prose(booklet.instructions) }}],
  ({% for question in booklet.questions %}"{{ question.points.split()[0] }}", {% endfor %}))
{% endif %}
{% endmacro %}

{% macro title(booklet) -%}
title-block({{ string(booklet.title) }}, ({% for fact in (booklet.facts + (booklet.edition.strip(),)) | select %}{{ string(fact) }}, {% endfor %}), [{{ prose(booklet.instructions) }}])
{%- endmacro %}

{% macro front(booklet) -%}
{ identity({{ string(booklet.student.name) }}, {{ string(booklet.student.id) }}, {{ width }}pt, height: 3.4em); {{ title(booklet) }}; par[Only what is inside the answer boxes is marked. Use the space around them for your working.] }
{%- endmacro %}

{% macro section(section) -%}
section({{ string(section.title) }}, [{{ prose(section.instructions) }}])
{%- endmacro %}

{% macro prompt(question) -%}
prompt({{ question.number }}, "{{ question.points }}", {{ string(question.variant.id) }}, [{{ prose(question.variant.prompt, question.variant.figures) }}])
{%- endmacro %}

{% macro part(question, shown, keys=false, with_options=true) -%}
{% set figures = question.variant.figures %}
part({{ width }}pt, "{{ shown.letter }}", "{{ shown.points }}", [{{ prose(shown.part.ask, figures, inline=true) }}], [{{ prose(shown.part.instruction, inline=true) }}],
  ({% for option in shown.options if with_options %}("{{ option.letter }}", [{{ prose(option.text, figures, inline=true, roomy=true) }}], {{ "true" if keys and option.right else "false" }}), {% endfor %}))
{%- endmacro %}

{% macro option_entries(question, shown) -%}
({% for option in shown.options %}("{{ option.letter }}", [{{ prose(option.text, question.variant.figures, inline=true, roomy=true) }}]), {% endfor %})
{%- endmacro %}

{# With `columns`, options to pick from go inside the answer box. #}
{% macro body(question, index, columns) -%}
{ {{ prompt(question) ~ "; " if index == 0 }}{{ part(question, question.parts[index], with_options=not (columns and question.parts[index].bubbles)) }} }
{%- endmacro %}

{% macro answer_box(question, shown, box_width, box_height, columns=0) -%}
answer-box({{ box_width }}pt, {{ box_height }}pt, "{{ question.number }}{{ shown.letter }}. {{ shown.box.caption }}", ({% for letter in shown.bubbles %}"{{ letter }}", {% endfor %}), {{ shown.row or "none" }},
{% if columns and shown.bubbles %}
  options: ({{ columns }}, {{ option_entries(question, shown) }}, {{ string(question.variant.question) }}),
{% endif %}
  cells: ({% for row in shown.box.cells %}({% for caption in row %}"{{ caption }}", {% endfor %}), {% endfor %}))
{%- endmacro %}
