// Offers the browser's own time zone where none is set yet.
for (const input of document.querySelectorAll("input[data-zone]")) {
  input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}
