<section ident="{{ group.ident }}" title="{{ group.title }}">
<selection_ordering><selection><selection_number>1</selection_number>
<selection_extension><points_per_item>{{ group.points }}</points_per_item></selection_extension></selection></selection_ordering>
{% for item in items %}
{% set dropdown = item.type == "multiple_dropdowns_question" %}
{% set several = item.type == "multiple_answers_question" %}
{% set prefix = "response_" if dropdown else "" %}
<item ident="{{ group.ident }}_{{ item.ident }}" title="{{ group.title }}">
<itemmetadata><qtimetadata>
<qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>{{ item.type }}</fieldentry></qtimetadatafield>
<qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>{{ group.points }}</fieldentry></qtimetadatafield>
</qtimetadata></itemmetadata>
<presentation>
<material><mattext texttype="text/html">{{ item.stem }}</mattext></material>
{% for name, choices in item.choices.items() %}
<response_lid ident="{{ prefix }}{{ name }}" rcardinality="{{ 'Multiple' if several else 'Single' }}">
{% if dropdown %}
<material><mattext>{{ name }}</mattext></material>
{% endif %}
<render_choice>
{% set format = "plain" if dropdown or item.type == "true_false_question" else "html" %}
{% for ident, text, _, _ in choices %}
<response_label ident="{{ ident }}"><material><mattext texttype="text/{{ format }}">{{ text }}</mattext></material></response_label>
{% endfor %}
</render_choice></response_lid>
{% else %}
<response_str ident="response1" rcardinality="Single">
{% if item.bounds %}
<render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
{% else %}
<render_fib><response_label ident="answer1" rshuffle="No"/></render_fib>
{% endif %}
</response_str>
{% endfor %}
</presentation>
<resprocessing><outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
{# Canvas's importer wants the conditions for feedback before those that score. #}
{% if item.solution %}
<respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
{% endif %}
{% for name, choices in item.choices.items() %}
{% for ident, _, _, feedback in choices if feedback %}
<respcondition continue="Yes"><conditionvar><varequal respident="{{ prefix }}{{ name }}">{{ ident }}</varequal></conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ ident }}_fb"/></respcondition>
{% endfor %}
{% endfor %}
{% for name, choices in item.choices.items() %}
{% if several %}
<respcondition continue="No"><conditionvar><and>
{% for ident, _, right, _ in choices %}
{% if right %}
<varequal respident="{{ name }}">{{ ident }}</varequal>
{% else %}
<not><varequal respident="{{ name }}">{{ ident }}</varequal></not>
{% endif %}
{% endfor %}
</and></conditionvar><setvar varname="SCORE" action="Set">100</setvar></respcondition>
{% else %}
{% for ident, _, right, _ in choices if right %}
{% if dropdown %}
<respcondition><conditionvar><varequal respident="{{ prefix }}{{ name }}">{{ ident }}</varequal></conditionvar><setvar varname="SCORE" action="Add">{{ "%.2f" % (100 / item.choices | length) }}</setvar></respcondition>
{% else %}
<respcondition continue="No"><conditionvar><varequal respident="{{ name }}">{{ ident }}</varequal></conditionvar><setvar varname="SCORE" action="Set">100</setvar></respcondition>
{% endif %}
{% else %}
<respcondition continue="Yes"><conditionvar><other/></conditionvar></respcondition>
{% endfor %}
{% endif %}
{% else %}
{% if item.bounds %}
<respcondition continue="No"><conditionvar><vargte respident="response1">{{ item.bounds[0] }}</vargte><varlte respident="response1">{{ item.bounds[1] }}</varlte></conditionvar><setvar varname="SCORE" action="Set">100</setvar></respcondition>
{% else %}
<respcondition continue="No"><conditionvar><other/></conditionvar></respcondition>
{% endif %}
{% endfor %}
</resprocessing>
{% if item.solution %}
<itemfeedback ident="general_fb"><flow_mat><material><mattext texttype="text/html">{{ item.solution }}</mattext></material></flow_mat></itemfeedback>
{% endif %}
{% for choices in item.choices.values() %}
{% for ident, _, _, feedback in choices if feedback %}
<itemfeedback ident="{{ ident }}_fb"><flow_mat><material><mattext texttype="text/html">{{ feedback }}</mattext></material></flow_mat></itemfeedback>
{% endfor %}
{% endfor %}
</item>
{% endfor %}
</section>
