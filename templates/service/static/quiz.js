// Keeps the page and the service in step, with one request at a time. "Saved" shows only once the service has said so.
import { Answer } from "./answer.js";
import { Checks } from "./checks.js";
import { countdown } from "./countdown.js";
import { Drafts, addAnswer } from "./drafts.js";
import { confirmHandIn, lockable } from "./ending.js";
import { announce, fill, send, write } from "./network.js";

const [TYPING, FOR_READINGS, RETRY, HEARTBEAT] = [600, 2000, 3000, 15000];
const HAND_IN = "hand-in";
const byId = (id) => document.getElementById(id);
const form = byId("quiz");
const drafts = new Drafts(form.dataset.attempt);
const checks = new Checks(form), setLocked = lockable(form);
const writer = crypto.getRandomValues(new Uint32Array(3)).join("");
const answers = [...form.querySelectorAll(".answer")].map((element) => new Answer(element, edited));
const unsaved = () => answers.filter((answer) => answer.isUnsaved);
const inConflict = () => answers.find((answer) => answer.other);
const isOnItsWay = () => unsaved().length && !trouble && !inConflict();
let sequence = 0, timer, due = Infinity, isBusy = false, isHandingIn = false, isChecking = false;
let trouble = "", notice = "", hasEnded = false, onSettled;
// What to announce once everything is saved. A save that nobody asked for passes in silence.
let awaited = "";

function showStatus() {
  const conflict = inConflict();
  const clash = conflict && `Not saved: ${conflict.element.dataset.label} was changed on another device. Choose which answer to keep.`;
  const problem = trouble || clash;
  const progress = isHandingIn ? "Handing in…" : checks.waiting.length ? "Checking your answer…" : unsaved().length ? "Saving…" : isChecking ? "Checking…" : "Saved";
  write(byId("status"), problem || [progress, notice].filter(Boolean).join(" · "));
  byId("status").className = problem || notice ? "wrong" : "muted";
  write(byId("trouble"), problem || notice);
  if (!problem && progress === "Saved") {
    if (awaited) announce(awaited);
    awaited = "";
  } else announce(isHandingIn && !problem ? progress : "");
}

// A part has one draft in this browser, the latest of any tab.
function keepDraft(answer) {
  const { name, base, state, entries } = answer;
  if (answer.isUnsaved) drafts.keep(name, { name, base, state, entries, writer });
  else drafts.drop(name, writer);
}

function setHandingIn(value) {
  isHandingIn = value;
  if (value) drafts.keep(HAND_IN, { bases: answers.map((answer) => answer.base) });
  else drafts.drop(HAND_IN);
}

function edited(answer) {
  // Whoever goes on writing has not finished.
  if (isHandingIn) notice = "Not handed in, since you changed an answer. Hand in again when you are done.";
  if (checks.edited(answer)) notice = "Not checked, since you changed the answer. Press Check again.";
  setHandingIn(false);
  answer.showReading("");
  keepDraft(answer);
  showStatus();
  syncIn(TYPING);
}

// Never put off by further typing, so that a long answer is saved while it is being written.
function syncIn(milliseconds) {
  if (performance.now() + milliseconds >= due) return;
  clearTimeout(timer);
  due = performance.now() + milliseconds;
  timer = setTimeout(sync, milliseconds);
}

function request(sent) {
  const body = new URLSearchParams({ csrf: form.elements.csrf.value, writer, sequence: ++sequence });
  for (const answer of answers) body.set(`base-${answer.name}`, answer.base);
  for (const answer of sent.keys()) addAnswer(body, answer.name, answer.entries);
  if (isHandingIn) body.set("submit", "yes");
  return body;
}

// Returns how long to wait before the next request.
function take(result, sent, wasHandIn) {
  let hasMore = false;
  for (const answer of answers) {
    if (answer.name in result.saved) {
      answer.saved(result.saved[answer.name], sent.get(answer));
      if (!answer.isUnsaved) answer.showReading(result.readings[answer.name]);
    } else if (answer.name in result.others && answer.met(result.others[answer.name])) hasMore = true;
    hasMore ||= answer.edits !== (sent.get(answer)?.edits ?? answer.savedEdits);
    keepDraft(answer);
  }
  fill(byId("ends"), result.ends);
  setLeft(checks.stamp ? null : result.left);
  if (!result.open) {
    setHandingIn(false);
    if (!unsaved().length) location.reload();
    else hasMore = true;
  } else if (wasHandIn && !hasMore) {
    setHandingIn(false);
    notice = "Not handed in: another device has changed your answers. Look through them, and hand in again.";
  }
  return hasMore || isHandingIn ? TYPING : HEARTBEAT;
}

function notYet() {
  return isHandingIn ? "Not handed in yet." : checks.waiting.length ? "Not checked yet." : unsaved().length ? "Not saved yet." : "Offline.";
}

async function sync() {
  due = Infinity;
  if (isBusy) return;
  if (document.hidden && !unsaved().length && !isHandingIn && !checks.waiting.length) return syncIn(HEARTBEAT);
  isBusy = true;
  const sent = new Map(unsaved().map((answer) => [answer, { state: answer.state, edits: answer.edits }]));
  const wasHandIn = isHandingIn;
  const body = request(sent), pressed = checks.addTo(body);
  let pause = RETRY;
  try {
    const reply = await send(form.action, { body }), result = JSON.parse(reply.text);
    trouble = reply.ok ? "" : reply.mayPass ? `${notYet()} ${result.error}` : result.error;
    if (!reply.mayPass) setLocked((hasEnded = Boolean(result.has_ended)));
    if (hasEnded) setLeft(null);
    if (reply.ok) {
      pause = take(result, sent, wasHandIn);
      checks.take(result, pressed, unsaved());
      pause = checks.pause(pause);
    } else if (!reply.mayPass) {
      checks.take({}, pressed);
      setHandingIn(false);
      pause = HEARTBEAT;
    }
  } catch {
    trouble = `${notYet()} Check your connection, and keep this page open. Trying again…`;
    awaited = "Back online. Everything is saved.";
  }
  isBusy = isChecking = false;
  if (!isOnItsWay()) onSettled?.();
  showStatus();
  syncIn(pause);
}

// Another device may have been used while this page was out of sight.
function check() {
  isChecking = true;
  showStatus();
  syncIn(0);
}

async function handIn() {
  if (onSettled) return;
  // The service says how the last keys that were typed are read.
  if (isOnItsWay()) await new Promise((settled) => setTimeout((onSettled = settled), FOR_READINGS));
  onSettled = undefined;
  const conflict = inConflict();
  if (conflict) return conflict.conflict.querySelector("button").focus();
  if (!hasEnded && confirmHandIn(answers)) setHandingIn(true);
  check();
}

function resume() {
  const kept = drafts.newestFirst(), waiting = kept.find((draft) => draft.key === HAND_IN);
  for (const answer of answers) answer.catchUp();
  const wasEdited = unsaved().length > 0;
  for (const answer of answers) {
    const own = kept.filter((draft) => draft.name === answer.name);
    for (const draft of own) if (draft.key !== answer.name) drafts.drop(draft.key);
    if (own[0]?.state.length === answer.controls.length) answer.restore(own[0]);
  }
  if (!waiting) return;
  setHandingIn(!wasEdited && answers.every((answer, at) => answer.base === waiting.bases[at]));
  if (!isHandingIn) notice = "Not handed in yet. Look through your answers, and hand in again.";
}

const setLeft = countdown(byId("clock"), byId("time-warning"), () => syncIn(0));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  notice = "";
  if (event.submitter?.name === "submit") handIn();
  if (!event.submitter?.name) awaited = "Saved.";
  if (event.submitter?.name === "check") checks.press(event.submitter);
  check();
});
addEventListener("beforeunload", (event) => !hasEnded && (unsaved().length || isHandingIn) && event.preventDefault());
for (const name of ["focus", "online", "offline"]) addEventListener(name, check);
document.addEventListener("visibilitychange", check);
setLeft(JSON.parse(form.dataset.left));
resume();
showStatus();
syncIn(isHandingIn ? 0 : checks.pause(HEARTBEAT));
