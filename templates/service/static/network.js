// Requests on a network that drops some and leaves others hanging.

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
