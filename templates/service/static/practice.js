// Shows how each typed answer is read, and takes a verdict away once the answers have changed.
import { fill, send } from "./network.js";

const form = document.getElementById("practice");
let timer, latest = 0;

async function read() {
  const mine = ++latest, reply = await send(form.action, { body: new URLSearchParams(new FormData(form)) }).catch(() => {});
  if (!reply?.ok || mine !== latest) return;
  for (const [name, reading] of Object.entries(JSON.parse(reply.text).readings)) fill(document.getElementById(`read-${name}`), reading);
}

form?.addEventListener("input", (event) => {
  // By follow-through, the verdicts on later parts depend on this answer too.
  for (const verdict of form.querySelectorAll(".verdict")) {
    if (event.target.compareDocumentPosition(verdict) & Node.DOCUMENT_POSITION_FOLLOWING) verdict.remove();
  }
  fill(document.getElementById(`read-${event.target.name}`), "");
  latest++;
  clearTimeout(timer);
  timer = setTimeout(read, 350);
});
