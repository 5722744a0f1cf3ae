<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ title }}">
<qtimetadata>
{% if minutes %}
<qtimetadatafield><fieldlabel>qmd_timelimit</fieldlabel><fieldentry>{{ minutes }}</fieldentry></qtimetadatafield>
{% endif %}
<qtimetadatafield><fieldlabel>cc_maxattempts</fieldlabel><fieldentry>1</fieldentry></qtimetadatafield>
</qtimetadata>
<section ident="root_section">
{{ groups }}</section>
</assessment>
</questestinterop>
