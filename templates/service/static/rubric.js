// Marking by keyboard: each control names its key in data-key, and Enter goes on.
const form = document.getElementById("rubric");
const boxes = [...document.querySelectorAll("input[name=tick]")];
let isSent = false;

function showScore() {
  const score = document.getElementById("score"), ticked = boxes.filter((box) => box.checked);
  const sum = ticked.reduce((total, box) => total + Number(box.dataset.points), 0);
  score.value = ticked.length ? Number(Math.min(Math.max(sum, 0), score.dataset.most).toFixed(2)) : "–";
}

function controlFor({ key, target }) {
  if (key === "Enter") {
    if (target.closest("a, button, summary")) return null;
    return document.getElementById(target.closest("details") ? "edit" : "save");
  }
  const isTyping = target.matches("input:not([type=checkbox])");
  return isTyping ? null : document.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape") return event.target.blur();
  const control = !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing) && controlFor(event);
  if (!control) return;
  event.preventDefault();
  if (event.repeat || isSent) return;
  if (control.name === "comment") control.focus();
  else control.click();
});

form?.addEventListener("change", ({ target }) => {
  if (target.name !== "tick") return;
  for (const box of boxes) box.checked &&= (box.value === "none") === (target.value === "none");
  form.querySelector(".refusal").textContent = "";
  showScore();
});

form?.addEventListener("submit", (event) => {
  isSent = event.submitter?.id !== "save" || !boxes.length || boxes.some((box) => box.checked);
  if (isSent) return;
  event.preventDefault();
  form.querySelector(".refusal").textContent = "Tick the items that apply, or 0 for none of them.";
});

addEventListener("pageshow", () => (isSent = false));
if (form) showScore();
