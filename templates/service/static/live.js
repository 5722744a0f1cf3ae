// Keeps a page in step with the service, and sends its forms until they arrive. It never navigates, since that would
// end on the browser's error page in an outage.
import { fill, parsed, send, write } from "./network.js";

const [TIMEOUT_SECONDS, RETRY] = [6, 2000];
const main = document.querySelector("main"), sign = document.getElementById("connection");
const live = () => document.getElementById("live");
let timer, waiting, current, sequence = 0;

function show(reply) {
  const page = parsed(reply.text), hadFocus = main.contains(document.activeElement);
  if (page.getElementById("live")) {
    main.replaceChildren(...page.querySelector("main").childNodes);
    main.dispatchEvent(new Event("filled", { bubbles: true }));
    if (hadFocus) main.querySelector("[data-focus]")?.focus({ preventScroll: true });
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

// Returns what the sign should say.
async function step(stop) {
  if (waiting) {
    const said = show(await ask(waiting.address, { body: waiting.body, accept: "text/html", stop }));
    waiting = undefined;
    return said;
  }
  const { stamp, error, ...pieces } = JSON.parse((await ask(live().dataset.watch, { stop })).text);
  if (error) return error;
  if (stamp !== live().dataset.stamp) return show(await ask(location.pathname, { accept: "text/html", stop }));
  for (const [id, html] of Object.entries(pieces)) fill(document.getElementById(id), html);
  return "";
}

async function look() {
  clearTimeout(timer);
  current?.abort();
  const stop = (current = new AbortController());
  let said, pause = RETRY;
  try {
    said = await step(stop);
    pause = Number(live().dataset.every);
  } catch (failure) {
    const cause = failure.isRefusal ? "The service has a fault." : "Offline.";
    said = `${cause} ${waiting ? `${waiting.unsent} ` : ""}Trying again…`;
  }
  if (stop !== current) return;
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
  waiting = { address: form.action, body, unsent: form.dataset.unsent };
  const receipt = document.getElementById("receipt");
  if (receipt) Object.assign(receipt, { textContent: "Sending your answer…", className: "notice" });
  look();
});
addEventListener("online", look);
document.addEventListener("visibilitychange", () => document.hidden || look());
addEventListener("beforeunload", (event) => waiting && event.preventDefault());
timer = setTimeout(look, live().dataset.every);
