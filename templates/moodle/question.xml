{% macro text(html) %}<text>{{ html | forceescape }}</text>{% for name, data in files(html).items() %}<file name="{{ name }}" path="/" encoding="base64">{{ data }}</file>{% endfor %}{% endmacro %}
{% macro feedback(answer) %}<feedback format="html">{{ text(answer.feedback) }}</feedback>{% endmacro %}
{% macro option(letter) %}{{ text(letter ~ ". " ~ html(part.options[letters.index(letter)].text, inline=true) | string) }}{% endmacro %}
{% set widget = part.widget %}
<question type="{{ type }}">
<name><text>Question {{ number }}, variant {{ variant.id }}</text></name>
<questiontext format="html">{{ text(stem) }}</questiontext>
<generalfeedback format="html">{{ text(html(variant.solution)) }}</generalfeedback>
{% if type != "cloze" %}
<defaultgrade>{{ 0 if is_bonus else variant.points | round(7) }}</defaultgrade>
{% endif %}
<penalty>0</penalty>
{% if type == "numerical" %}
{% for answer in answers %}
<answer fraction="{{ percent(answer.credit) }}"><text>{{ answer.text }}</text><tolerance>{{ answer.margin }}</tolerance>{{ feedback(answer) }}</answer>
{% endfor %}
{% elif type == "shortanswer" %}
<usecase>0</usecase>
{% for answer in answers %}
<answer fraction="100"><text>{{ answer.text }}</text></answer>
{% endfor %}
{% elif type == "truefalse" %}
{% for answer in answers %}
<answer fraction="{{ 100 if answer.credit == 1 else 0 }}"><text>{{ widget.words[loop.index0] }}</text>{{ feedback(answer) }}</answer>
{% endfor %}
{% elif type == "multichoice" %}
{# The options are already shuffled, and carry their letters. #}
<single>{{ "false" if widget.many else "true" }}</single><shuffleanswers>0</shuffleanswers><answernumbering>none</answernumbering>
{% for answer in answers %}
<answer fraction="{{ percent((answer.credit or -1) / (widget.right | length or 1) if widget.many else answer.credit) }}" format="html">{{ text(answer.text) }}{{ feedback(answer) }}</answer>
{% endfor %}
{% elif type == "matching" %}
<shuffleanswers>0</shuffleanswers>
{% for letter in widget.right | list + letters[:part.options | length] | reject("in", widget.right) | list %}
<subquestion format="html">{{ text(loop.index ~ ". " ~ html(part.rows[loop.index0], inline=true) | string if loop.index <= part.rows | length else "") }}<answer><text>{{ letter }}. {{ line(part.options[letters.index(letter)].text) | forceescape | forceescape }}</text></answer></subquestion>
{% endfor %}
{% elif type == "ordering" %}
<layouttype>VERTICAL</layouttype><selecttype>ALL</selecttype><selectcount>{{ widget.right | length }}</selectcount>
<gradingtype>ABSOLUTE_POSITION</gradingtype><showgrading>SHOW</showgrading><numberingstyle>none</numberingstyle><shownumcorrect/>
{% for letter in widget.right %}
<answer fraction="{{ loop.index }}" format="html">{{ option(letter) }}</answer>
{% endfor %}
{% elif type == "essay" %}
<responseformat>plain</responseformat><responserequired>1</responserequired><responsefieldlines>{{ 2 if part.has_written_key else 10 }}</responsefieldlines><attachments>0</attachments>
<graderinfo format="html">{{ text(html(part.marking_key)) }}</graderinfo>
{% endif %}
</question>
