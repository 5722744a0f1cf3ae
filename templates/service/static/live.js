// Keeps a page in step with the service, and sends its forms until they arrive. It never navigates, since that would
// end on the browser's error page in an outage.
import { announce, fill, parsed, send, write } from "./network.js";
import { Unsent } from "./unsent.js";

const [TIMEOUT_SECONDS, RETRY] = [6, 2000];
// The longest that a phone takes to try again.
const FOR_VOTES = TIMEOUT_SECONDS * 1000 + RETRY;
const main = document.querySelector("main"), sign = document.getElementById("connection");
const live = () => document.getElementById("live");
let timer, waiting, current, unsent, sequence = 0, isOffline = false, backSince = -Infinity;

function show(reply) {
  const page = parsed(reply.text), hadFocus = main.contains(document.activeElement);
  if (page.getElementById("live")) {
    main.replaceChildren(...page.querySelector("main").childNodes);
    main.dispatchEvent(new Event("filled", { bubbles: true }));
    if (hadFocus) main.querySelector("[data-focus]")?.focus({ preventScroll: true });
    if (unsent && !unsent.restore(hadFocus)) unsent = undefined;
    return "";
  }
  if (!page.querySelector(".brand")) throw new Error("A proxy or a network's sign-in page has answered.");
  if (reply.ok) location.reload();
  return page.querySelector("main [role=alert]")?.textContent ?? "";
}

async function ask(address, options) {
  const reply = await send(address, { seconds: TIMEOUT_SECONDS, ...options });
  if (reply.mayPass) throw Object.assign(new Error(), { isRefusal: true });
  return reply;
}

async function deliver({ address, body, tapped, entered }, stop) {
  body.set("waited", (performance.now() - tapped) / 1000);
  const reply = await ask(address, { body, accept: "text/html", stop });
  if (unsent === entered && parsed(reply.text).querySelector("#receipt:not(.wrong)")) unsent = undefined;
  const said = show(reply);
  waiting = undefined;
  return said;
}

// After an outage, the lecturer's move must not overtake the votes that were sent before it.
const isHeldBack = () => waiting?.isAfterVotes && (isOffline || performance.now() - backSince < FOR_VOTES);

// Returns what the sign should say.
async function step(stop) {
  if (waiting && !isHeldBack()) return deliver(waiting, stop);
  const { stamp, error, ...pieces } = JSON.parse((await ask(live().dataset.watch, { stop })).text);
  if (error) return error;
  if (stamp !== live().dataset.stamp) return show(await ask(location.pathname, { accept: "text/html", stop }));
  for (const [id, html] of Object.entries(pieces)) fill(document.getElementById(id), html);
  return waiting ? `${waiting.words} Votes that the outage held up go first.` : "";
}

async function look() {
  clearTimeout(timer);
  current?.abort();
  const stop = (current = new AbortController());
  let said, pause = RETRY, hasFailed = false;
  try {
    said = await step(stop);
    pause = Number(live().dataset.every);
  } catch (failure) {
    hasFailed = true;
    const cause = failure.isRefusal ? "The service has a fault." : "Offline.";
    said = `${cause} ${waiting ? `${waiting.words} ` : ""}Trying again…`;
  }
  if (stop !== current) return;
  if (isOffline && !hasFailed) backSince = performance.now();
  if (isOffline !== hasFailed) announce(hasFailed ? "" : "Back online.");
  isOffline = hasFailed;
  write(sign, said);
  timer = setTimeout(look, pause);
}

main.addEventListener("submit", (event) => {
  const form = event.target, button = event.submitter;
  if (!form.dataset.unsent) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  body.set("sequence", (sequence = Math.max(Date.now(), sequence + 1)));
  const { unsent: words, afterVotes } = form.dataset;
  waiting = { address: form.action, body, words, isAfterVotes: afterVotes !== undefined, tapped: performance.now(), entered: unsent };
  const receipt = document.getElementById("receipt");
  if (receipt) Object.assign(receipt, { textContent: "Sending your answer…", className: "notice" });
  look();
});
main.addEventListener("input", () => (unsent = new Unsent()));
addEventListener("online", look);
document.addEventListener("visibilitychange", () => document.hidden || look());
addEventListener("beforeunload", (event) => waiting && event.preventDefault());
timer = setTimeout(look, live().dataset.every);
