// The question editor: line numbers, a preview and a check that follow the text, and a copy of what is not yet saved.
import { offerCompletions } from "./completion.js";
import { Drafts } from "./drafts.js";
import { fill, send, write } from "./network.js";

const [PREVIEW_AFTER, CHECK_AFTER] = [400, 1200];
const byId = (id) => document.getElementById(id);
const form = byId("editor"), box = byId("text"), lines = byId("lines");
const drafts = new Drafts(`editor ${form.dataset.check} ${form.elements.opened.value}`);
// A refused form holds text that is not saved.
const saved = document.querySelector(".refusal-reason") ? undefined : box.defaultValue;
let timer, edits = 0, faultyLine, isChecking = false, isSaving = false;

function showLines() {
  lines.replaceChildren(...box.value.split("\n").map((_, at) =>
    Object.assign(document.createElement("div"), { textContent: at + 1, className: at + 1 === faultyLine ? "wrong" : "" })));
  lines.scrollTop = box.scrollTop;
}

async function ask(address, seconds) {
  const body = new URLSearchParams(["csrf", "name", "text", "seed", "opened"].map((name) => [name, form.elements[name].value]));
  try {
    return JSON.parse((await send(address, { body, seconds })).text);
  } catch {
    return { error: "No reply came. Check your connection. Your text is kept in this browser." };
  }
}

function showFindings(findings) {
  byId("findings").replaceChildren(...findings.map(([text, tone]) =>
    Object.assign(document.createElement("p"), { textContent: text, className: `notice ${tone}` })));
}

async function check() {
  if (isChecking) return (timer = setTimeout(check, CHECK_AFTER));
  const seen = edits;
  isChecking = true;
  const { findings, error } = await ask(form.dataset.check, 60);
  isChecking = false;
  if (seen === edits) showFindings(findings ?? [[error, "warning"]]);
}

async function preview() {
  const seen = edits, { html, problem, line, error } = await ask(form.dataset.preview, 30);
  if (seen !== edits) return;
  faultyLine = line;
  write(byId("problem"), error ?? (line ? `Line ${line}: ${problem}` : problem));
  byId("preview").classList.toggle("outdated", !html);
  showLines();
  showFindings(html ? [["Checking…", ""]] : []);
  if (!html) return;
  fill(byId("preview"), html);
  timer = setTimeout(check, CHECK_AFTER);
}

function changed(wait = PREVIEW_AFTER) {
  edits++;
  clearTimeout(timer);
  timer = setTimeout(preview, wait);
}

form.addEventListener("input", () => {
  drafts.keep("text", { text: box.value });
  showLines();
  changed();
});
box.addEventListener("scroll", () => (lines.scrollTop = box.scrollTop));
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const line = box.value.slice(0, box.selectionStart).split("\n").at(-1);
  document.execCommand("insertText", false, `\n${line.match(/^ */)[0]}${/:\s*\|?$/.test(line) ? "  " : ""}`);
});
byId("draw").addEventListener("click", () => {
  form.elements.seed.value = Math.random().toString(36).slice(2);
  changed(0);
});
form.addEventListener("submit", () => (isSaving = true));
addEventListener("beforeunload", (event) => box.value !== saved && !isSaving && event.preventDefault());

const [draft] = drafts.newestFirst();
if (draft?.text.trim() === box.value.trim() && saved) drafts.drop("text");
byId("draft").hidden = !draft || draft.text.trim() === box.value.trim();
byId("draft").querySelector("button").addEventListener("click", () => {
  box.value = draft.text;
  byId("draft").hidden = true;
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
// A question that was just saved for the first time leaves its draft under no id.
const first = new Drafts(`editor ${form.dataset.check} `);
if (form.elements.opened.value && first.newestFirst()[0]?.text.trim() === box.value.trim()) first.drop("text");
showLines();
changed(0);
offerCompletions(box, byId("offers"), byId("about"), form.dataset.names).catch(() => {});
