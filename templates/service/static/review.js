// Records a decision without leaving the page, so that what is typed in the other cards stays, and so does the view.
import { sendForm, write } from "./network.js";

const queue = document.getElementById("queue");

function catchUp(page) {
  for (const id of ["count", "pages"]) document.getElementById(id).innerHTML = page.getElementById(id).innerHTML;
  for (const card of queue.querySelectorAll(".card")) {
    const hasText = [...card.querySelectorAll("input:not([type=hidden])")].some((input) => input.value);
    if (!page.getElementById(card.id) && !hasText) card.remove();
  }
  for (const card of page.querySelectorAll("#queue .card")) {
    if (!document.getElementById(card.id)) queue.append(card);
  }
  queue.dispatchEvent(new Event("filled", { bubbles: true }));
}

queue.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target, card = form.closest(".card"), button = form.querySelector("button");
  const body = new URLSearchParams(new FormData(form));
  button.disabled = true;
  const { page, refusal } = await sendForm(form.action, body), outcome = page.querySelector("main > .notice");
  button.disabled = false;
  if (refusal) return write(card.querySelector(".refusal"), refusal);
  const next = card.nextElementSibling, hadFocus = [document.body, ...form.elements].includes(document.activeElement);
  outcome.prepend(`${card.querySelector("h2").textContent}. `);
  card.replaceWith(outcome);
  catchUp(page);
  if (hadFocus) next?.querySelector("input:not([type=hidden])")?.focus({ preventScroll: true });
});
