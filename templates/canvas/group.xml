{% set opens, closes = edges %}
{% if opens %}
<section ident="{{ group.ident }}" title="{{ group.title }}">
<selection_ordering><selection><selection_number>1</selection_number>
<selection_extension><points_per_item>{{ group.counted_points }}</points_per_item></selection_extension></selection></selection_ordering>
{% endif %}
{% set in_shares = (forms.BLANKS, forms.DROPDOWNS, forms.MATCHING) %}
{% for item in items %}
{% set type = item.type %}
{# New Quizzes names a dropdown after the first condition that tests it, so a condition for feedback would misname it. #}
{% set with_feedback = item.boxes if type in (forms.ONE_CHOICE, forms.SEVERAL_CHOICES, forms.TRUE_FALSE) or (type == forms.DROPDOWNS and not new_quizzes) else () %}
<item ident="{{ group.ident }}_{{ item.ident }}" title="{{ group.title }}">
<itemmetadata><qtimetadata>
<qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>{{ type }}</fieldentry></qtimetadatafield>
<qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>{{ group.counted_points }}</fieldentry></qtimetadatafield>
</qtimetadata></itemmetadata>
<presentation>
<material><mattext texttype="text/html">{{ item.stem }}</mattext></material>
{% if item.bounds %}
<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
{% elif type in (forms.SHORT_ANSWER, forms.ESSAY) %}
<response_str ident="response1" rcardinality="Single"><render_fib><response_label ident="answer1" rshuffle="No"/></render_fib></response_str>
{% elif item.order %}
<response_lid ident="response1" rcardinality="Ordered"><render_extension><ims_render_object shuffle="No"><flow_label>
{% for ident, text, _, _ in item.boxes[0].choices %}
<response_label ident="{{ ident }}"><material><mattext texttype="text/html">{{ text }}</mattext></material></response_label>
{% endfor %}
</flow_label></ims_render_object></render_extension></response_lid>
{% else %}
{% set format = "html" if type in (forms.ONE_CHOICE, forms.SEVERAL_CHOICES) else "plain" %}
{% for name, label, choices in item.boxes %}
<response_lid ident="{{ name }}" rcardinality="{{ 'Multiple' if type == forms.SEVERAL_CHOICES else 'Single' }}">
{% if label %}
<material><mattext texttype="text/plain">{{ label }}</mattext></material>
{% endif %}
<render_choice>
{% for ident, text, _, _ in choices %}
<response_label ident="{{ ident }}"><material><mattext texttype="text/{{ format }}">{{ text }}</mattext></material></response_label>
{% endfor %}
</render_choice></response_lid>
{% endfor %}
{% endif %}
</presentation>
<resprocessing><outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
{# Canvas's importer wants the conditions for feedback before those that score. #}
{% if item.solution %}
<respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
{% endif %}
{% for name, _, choices in with_feedback %}
{% for ident, _, _, feedback in choices if feedback %}
<respcondition continue="Yes"><conditionvar><varequal respident="{{ name }}">{{ ident }}</varequal></conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ ident }}_fb"/></respcondition>
{% endfor %}
{% endfor %}
{% for name, _, choices in item.boxes %}
{% if type == forms.SEVERAL_CHOICES %}
<respcondition continue="No"><conditionvar><and>
{% for ident, _, right, _ in choices %}
{% if right %}
<varequal respident="{{ name }}">{{ ident }}</varequal>
{% else %}
<not><varequal respident="{{ name }}">{{ ident }}</varequal></not>
{% endif %}
{% endfor %}
</and></conditionvar><setvar varname="SCORE" action="Set">100</setvar></respcondition>
{% elif item.order or type == forms.SHORT_ANSWER %}
<respcondition continue="No"><conditionvar>
{% for value in item.order or choices | map(attribute="text") %}
<varequal respident="{{ name }}">{{ value }}</varequal>
{% endfor %}
</conditionvar><setvar varname="SCORE" action="Set">100</setvar></respcondition>
{% else %}
{# Every text that a blank lists is right. Canvas's own exports score only the first. #}
{% for ident, _, right, _ in (choices[:1] if type == forms.BLANKS else choices) if right %}
{% if type in in_shares %}
<respcondition><conditionvar><varequal respident="{{ name }}">{{ ident }}</varequal></conditionvar><setvar varname="SCORE" action="Add">{{ "%.2f" % (100 / item.boxes | length) }}</setvar></respcondition>
{% else %}
<respcondition continue="No"><conditionvar><varequal respident="{{ name }}">{{ ident }}</varequal></conditionvar><setvar varname="SCORE" action="Set">100</setvar></respcondition>
{% endif %}
{% else %}
<respcondition continue="Yes"><conditionvar><other/></conditionvar></respcondition>
{% endfor %}
{% endif %}
{% else %}
{% if not item.bounds %}
<respcondition continue="No"><conditionvar><other/></conditionvar></respcondition>
{% elif item.bounds[0] == item.bounds[1] %}
{# A varequal with no bounds beside it imports with no key. #}
<respcondition continue="No"><conditionvar><or><varequal respident="response1">{{ item.bounds[0] }}</varequal><and><vargte respident="response1">{{ item.bounds[0] }}</vargte><varlte respident="response1">{{ item.bounds[1] }}</varlte></and></or></conditionvar><setvar varname="SCORE" action="Set">100</setvar></respcondition>
{% else %}
<respcondition continue="No"><conditionvar><vargte respident="response1">{{ item.bounds[0] }}</vargte><varlte respident="response1">{{ item.bounds[1] }}</varlte></conditionvar><setvar varname="SCORE" action="Set">100</setvar></respcondition>
{% endif %}
{% endfor %}
</resprocessing>
{% if item.solution %}
<itemfeedback ident="general_fb"><flow_mat><material><mattext texttype="text/html">{{ item.solution }}</mattext></material></flow_mat></itemfeedback>
{% endif %}
{% for _, _, choices in with_feedback %}
{% for ident, _, _, feedback in choices if feedback %}
<itemfeedback ident="{{ ident }}_fb"><flow_mat><material><mattext texttype="text/html">{{ feedback }}</mattext></material></flow_mat></itemfeedback>
{% endfor %}
{% endfor %}
</item>
{% endfor %}
{% if closes %}
</section>
{% endif %}
