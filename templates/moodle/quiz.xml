<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for category, questions in categories.items() %}
<question type="category"><category><text>{{ category }}</text></category></question>
{% for question in questions %}
{{ question | safe -}}
{% endfor %}
{% endfor %}
</quiz>
