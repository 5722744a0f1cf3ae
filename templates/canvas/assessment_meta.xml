<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ ident }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
  <title>{{ title }}</title>
  <description>{{ description }}</description>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ points }}</points_possible>
  <scoring_policy>keep_highest</scoring_policy>
  <allowed_attempts>1</allowed_attempts>
{% if minutes %}
  <time_limit>{{ minutes }}</time_limit>
{% endif %}
{% if opens %}
  <unlock_at>{{ opens }}</unlock_at>
{% endif %}
{% if due %}
  <due_at>{{ due }}</due_at>
{% endif %}
{% if closes %}
  <lock_at>{{ closes }}</lock_at>
{% endif %}
  {# The options are already shuffled, and carry their letters. #}
  <shuffle_answers>false</shuffle_answers>
  {# Otherwise the first student to finish would be shown the worked solutions. #}
  <hide_results>always</hide_results>
  <show_correct_answers>false</show_correct_answers>
{% if new_quizzes %}
  <result_view_restricted>true</result_view_restricted>
  <display_items>false</display_items>
  <display_item_feedback>false</display_item_feedback>
  <display_item_correct_answer>false</display_item_correct_answer>
{% endif %}
  <available>false</available>
{% if is_provisional %}
  {# Students then see no grade until the instructor posts it. #}
  <assignment identifier="a{{ ident }}">
    <title>{{ title }}</title>
    <workflow_state>unpublished</workflow_state>
    <quiz_identifierref>{{ ident }}</quiz_identifierref>
    <points_possible>{{ points }}</points_possible>
    <grading_type>points</grading_type>
    <submission_types>online_quiz</submission_types>
{% if opens %}
    <unlock_at>{{ opens }}</unlock_at>
{% endif %}
{% if due %}
    <due_at>{{ due }}</due_at>
{% endif %}
{% if closes %}
    <lock_at>{{ closes }}</lock_at>
{% endif %}
    <post_policy><post_manually>true</post_manually></post_policy>
  </assignment>
{% endif %}
</quiz>
