// Requests on a network that drops some and leaves others hanging.
const NO_REPLY = "No reply came. Check your connection, and send it again.";

// Resolves with the whole reply. It fails after `seconds`, or when `stop` is aborted.
export async function send(address, { body, accept = "application/json", seconds = 10, stop = new AbortController() } = {}) {
  const timer = setTimeout(() => stop.abort(), seconds * 1000);
  try {
    const reply = await fetch(address, { method: body ? "POST" : "GET", body, headers: { Accept: accept }, signal: stop.signal });
    const { ok, status, url } = reply;
    return { ok, status, url, text: await reply.text(), mayPass: status === 429 || status >= 500 };
  } finally {
    clearTimeout(timer);
  }
}

export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

// Rewriting a live region with the same content would have it read aloud again.
const written = new WeakMap();

export function fill(element, html) {
  if (!element || written.get(element) === html) return;
  written.set(element, html);
  element.innerHTML = html;
  element.dispatchEvent(new Event("filled", { bubbles: true }));
}

export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// For a screen reader, what the page shows only by a change or by a warning that goes away.
const news = document.body.appendChild(Object.assign(document.createElement("p"), { id: "news", className: "unseen", role: "status", style: "top: 0" }));
export const announce = (text) => write(news, text);

// Sends a form, and resolves with the page that it leads to, even if a job has to end first. It is empty if no reply came.
export async function sendForm(address, body, seconds = 60) {
  try {
    let reply = await send(address, { body, accept: "text/html", seconds });
    while (reply.status === 202) reply = await send(reply.url, { accept: "text/html", seconds });
    const page = parsed(reply.text), reason = page.querySelector("main .refusal-reason, main > [role=alert]")?.textContent;
    return { ok: reply.ok, url: reply.url, page, refusal: reply.ok ? "" : (reason ?? NO_REPLY) };
  } catch {
    return { ok: false, page: parsed(""), refusal: NO_REPLY };
  }
}

// Resolves with a reply's JSON. It fails with a message for the reader.
export async function sendForJson(address, body, seconds = 20) {
  let reply, result;
  try {
    reply = await send(address, { body, seconds });
    result = JSON.parse(reply.text);
  } catch {
    throw new Error(NO_REPLY);
  }
  if (!reply.ok) throw new Error(result.error);
  return result;
}

// Asks about a job, less and less often, until the reply says that it has ended.
export async function askUntilEnded(ask) {
  for (let pause = 200; ; pause = Math.min(1.5 * pause, 3000)) {
    const result = await ask();
    if (result.has_ended) return result;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
