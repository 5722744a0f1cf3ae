// Saves answers as they change, shows how each was read, and counts down. The server alone decides when time is up.
const form = document.getElementById("quiz");
const status = document.getElementById("status");
const clock = document.getElementById("clock");
// Stands for what the server holds while a save is unconfirmed. It equals no answer, so the field is sent again.
const UNKNOWN = "\u0001";
const names = [...form.querySelectorAll("[name^='was-']")].map((input) => input.name.slice(4));
let end, timer, askedAt = 0, isSaving = false, isLeaving = false;

const was = (name) => form.elements[`was-${name}`];
const answerOf = (data, name) => data.getAll(name).join(";").trim();

function unsaved(data = new FormData(form)) {
  return names.filter((name) => answerOf(data, name) !== was(name).value);
}

function say(text, isTrouble = false) {
  status.textContent = text;
  status.className = isTrouble ? "tag wrong typed" : "muted";
}

function saveIn(milliseconds) {
  // Not put off by further typing, so that a long answer is saved while it is being written.
  timer ??= setTimeout(save, milliseconds);
}

function setLeft(seconds) {
  end = seconds === null ? undefined : Date.now() + seconds * 1000;
}

async function save() {
  timer = undefined;
  if (isSaving || isLeaving) return;
  isSaving = true;
  const data = new FormData(form), sent = unsaved(data);
  for (const name of sent) was(name).value = UNKNOWN;
  try {
    const reply = await fetch(form.action, {
      method: "POST",
      body: new URLSearchParams(data),
      headers: { Accept: "application/json" },
      signal: AbortSignal.timeout?.(15000),
    });
    const result = await reply.json();
    if (reply.status === 429 || reply.status >= 500) throw new Error(result.error);
    if (!reply.ok) return say(result.error, true);
    for (const name of sent) was(name).value = answerOf(data, name);
    for (const [name, reading] of Object.entries(result.readings)) {
      const place = document.getElementById(`read-${name}`);
      if (place) place.innerHTML = reading;
    }
    setLeft(result.left);
    if (unsaved().length) saveIn(300);
    else if (result.open) say("Saved");
    else location.reload();
  } catch {
    say("Not saved yet. Check your connection. Trying again…", true);
    saveIn(3000);
  } finally {
    isSaving = false;
  }
}

function tick() {
  if (end === undefined) return (clock.textContent = "");
  const left = Math.ceil((end - Date.now()) / 1000);
  const [hours, minutes, seconds] = [left / 3600, (left / 60) % 60, left % 60].map(Math.floor);
  const two = (number) => String(number).padStart(2, "0");
  clock.textContent = left > 0 ? `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)} left` : "Time is up";
  clock.className = left < 120 ? "tag warning" : "";
  // The instructor may have given more time meanwhile, so ask.
  if (left <= 0 && Date.now() - askedAt > 10000) {
    askedAt = Date.now();
    saveIn(0);
  }
}

form.addEventListener("input", () => {
  say("Saving…");
  saveIn(600);
});
form.addEventListener("submit", (event) => {
  const data = new FormData(form), blank = names.filter((name) => !answerOf(data, name)).length;
  if (event.submitter?.name !== "submit") {
    event.preventDefault();
    saveIn(0);
  } else if (blank && !confirm(`You have not answered ${blank} of ${names.length} parts. Hand in all the same?`)) {
    event.preventDefault();
  } else {
    // If the page is still here after that, the hand-in did not get through, and saving must go on.
    isLeaving = true;
    setTimeout(() => { isLeaving = false; saveIn(0); }, 5000);
  }
});
addEventListener("beforeunload", (event) => {
  if (!isLeaving && unsaved().length) event.preventDefault();
});
document.addEventListener("visibilitychange", () => unsaved().length && save());
setLeft(form.dataset.left === "" ? null : Number(form.dataset.left));
tick();
setInterval(tick, 500);
