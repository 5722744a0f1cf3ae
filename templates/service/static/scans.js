// Sends any number of files, in requests that each stay under the limit, and follows their reading.
import { parsed, send, sendForm, write } from "./network.js";

const form = document.getElementById("upload"), status = document.getElementById("sending");
const ROOM_FOR_HEADERS = 1000, limit = Number(form.dataset.limit) - ROOM_FOR_HEADERS;
const weight = (file) => file.size + ROOM_FOR_HEADERS;

function batches(files) {
  const found = [];
  for (const file of files) {
    const last = found.at(-1);
    if (last && last.reduce((sum, one) => sum + weight(one), weight(file)) < limit) last.push(file);
    else found.push([file]);
  }
  return found;
}

function show(page) {
  const jobs = page.getElementById("jobs");
  if (jobs) document.getElementById("jobs").replaceWith(jobs);
}

async function refusalOf(batch) {
  if (weight(batch[0]) > limit) return "It is over the limit. Split it, or scan at 200 dpi.";
  const body = new FormData();
  body.append("csrf", form.elements.csrf.value);
  for (const file of batch) body.append("scans", file);
  const { page, refusal } = await sendForm(form.action, body, 900);
  show(page);
  return refusal;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const all = batches([...form.elements.scans.files]), refused = [], button = form.querySelector("button");
  button.disabled = true;
  status.className = "";
  for (const [at, batch] of all.entries()) {
    write(status, `Sending, part ${at + 1} of ${all.length}. Keep this page open.`);
    const refusal = await refusalOf(batch);
    if (refusal) refused.push(`Not read: ${batch.map((file) => file.name).join(", ")}. ${refusal}`);
  }
  write(status, refused.join(" "));
  status.className = refused.length ? "notice wrong" : "";
  button.disabled = false;
  form.reset();
});

(async function follow() {
  if (document.getElementById("jobs").hasAttribute("data-busy")) {
    show(parsed((await send(location.href, { accept: "text/html" }).catch(() => ({ text: "" }))).text));
  }
  setTimeout(follow, 1500);
})();
