// Marking by keyboard: each control names its key in data-key, and Enter goes on.
// The next answer replaces this one inside the page, which is quicker than loading a new page.
import { sendForm, write } from "./network.js";

const main = document.querySelector("main");
const boxes = () => [...main.querySelectorAll("input[name=tick]")];
const refuse = (text) => write(main.querySelector(".refusal"), text);
let isWaiting = false;

function showScore() {
  const score = document.getElementById("score"), ticked = boxes().filter((box) => box.checked);
  const sum = ticked.reduce((total, box) => total + Number(box.dataset.points), Number(score?.dataset.start));
  if (score) score.value = ticked.length ? Number(Math.min(Math.max(sum, 0), score.dataset.most).toFixed(2)) : "–";
}

function controlFor({ key, target }) {
  if (key === "Enter") {
    if (target.closest("a, button, summary")) return null;
    return document.getElementById(target.closest("details") ? "edit" : "save");
  }
  const isTyping = target.matches("input:not([type=checkbox])");
  return isTyping ? null : main.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape") return event.target.blur();
  const control = !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing) && controlFor(event);
  if (!control) return;
  event.preventDefault();
  if (event.repeat || isWaiting) return;
  if (control.name === "comment") control.focus();
  else control.click();
});

main.addEventListener("change", ({ target }) => {
  if (target.name !== "tick") return;
  for (const box of boxes()) box.checked &&= (box.value === "none") === (target.value === "none");
  refuse("");
  showScore();
});

main.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target, button = event.submitter;
  if (isWaiting) return;
  if (button.id === "save" && boxes().length && !boxes().some((box) => box.checked)) {
    return refuse("Tick the items that apply, or 0 for none of them.");
  }
  isWaiting = true;
  const body = new URLSearchParams(new FormData(form, button));
  const reply = await sendForm(button.getAttribute("formaction") ?? form.action, body), next = reply.page.querySelector("main");
  isWaiting = false;
  // A refused form comes back filled in, with the rubric as it is now.
  if (!reply.ok && !next?.querySelector("#rubric, .refusal-reason")) return refuse(reply.refusal);
  main.replaceChildren(...next.childNodes);
  if (reply.ok) history.replaceState(null, "", reply.url);
  scrollTo(0, 0);
  main.querySelector(".refusal-reason")?.scrollIntoView({ block: "nearest" });
  showScore();
  main.dispatchEvent(new Event("filled", { bubbles: true }));
});

showScore();
