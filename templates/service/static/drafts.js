// The browser's own copy of what the service has not yet confirmed. It outlasts a reload and a closed tab.
const KEPT_DAYS = 7;

export class Drafts {
  constructor(attempt) {
    this.prefix = `quizgen ${JSON.stringify(attempt)} `;
  }

  // Storage may be full or switched off. The page then works without a copy.
  keep(key, draft) {
    try {
      localStorage.setItem(this.prefix + key, JSON.stringify({ ...draft, key, at: Date.now() }));
    } catch {}
  }

  // With a `writer`, another tab's draft is left alone.
  drop(key, writer) {
    try {
      if (!writer || JSON.parse(localStorage.getItem(this.prefix + key))?.writer === writer) localStorage.removeItem(this.prefix + key);
    } catch {}
  }

  newestFirst() {
    const found = [];
    try {
      for (const key of Object.keys(localStorage).filter((key) => key.startsWith("quizgen "))) {
        const draft = JSON.parse(localStorage.getItem(key));
        if (Date.now() - draft.at > KEPT_DAYS * 86400000) localStorage.removeItem(key);
        else if (key.startsWith(this.prefix)) found.push(draft);
      }
    } catch {}
    return found.sort((one, other) => other.at - one.at);
  }
}

// The service takes a part whose "was" differs from its answer. This one differs from every answer.
export function addAnswer(body, name, entries) {
  body.set(`was-${name}`, "\u0001");
  for (const [key, value] of entries) body.append(key, value);
}
