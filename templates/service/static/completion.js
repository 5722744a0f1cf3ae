// Offers names for the word that is being typed in a question's YAML.
import { send, write } from "./network.js";

const MOST_OFFERED = 8;
const PROSE_FIELDS = /^\s*(?:- )?(?:title|prompt|ask|say|text|solution|feedback|tags):/;

// Returns which list of names fits after this text, and what follows a name from it.
function placeAfter(before) {
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (/<<(?![^]*>>)/.test(line)) return ["calls", "("];
  if (/\bkind:\s*$/.test(line)) return ["kinds", ""];
  if (line === "") return ["top", ": "];
  if (/^\s*(?:- )?$|\{\s*$|\{[^()[\]]*,\s*$/.test(line)) return ["inner", ": "];
  return PROSE_FIELDS.test(line) || !line.includes(":") ? [] : ["calls", "("];
}

export async function offerCompletions(box, offers, about, address) {
  const names = JSON.parse((await send(address, { seconds: 60 })).text), advice = about.textContent;

  function take(word, text) {
    box.focus();
    box.setSelectionRange(box.selectionStart - word.length, box.selectionStart);
    // Unlike setRangeText, this can be undone.
    document.execCommand("insertText", false, text);
  }

  function update() {
    const before = box.value.slice(0, box.selectionStart), word = before.match(/[A-Za-z_]\w*$/)?.[0] ?? "";
    const [place, ending] = word.length > 1 ? placeAfter(before.slice(0, -word.length)) : [];
    const known = Object.keys(names[place] ?? {});
    const found = [...known.filter((name) => name.startsWith(word)), ...known.filter((name) => name.indexOf(word) > 0)];
    offers.replaceChildren(...found.slice(0, MOST_OFFERED).map((name) => {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "quiet", textContent: name, title: names[place][name] });
      button.addEventListener("click", () => take(word, name + ending));
      return button;
    }));
    const called = before.match(/(\w+)\([^()\n]*$/)?.[1];
    const [name, text] = found.length ? [found[0], names[place][found[0]]] : [called, names.calls[called]];
    write(about, found.length || text ? `${name} ${text}` : advice);
  }

  box.addEventListener("input", update);
  box.addEventListener("click", () => offers.replaceChildren());
  box.addEventListener("keydown", (event) => {
    if (/^(Arrow|Escape|Home|End|Page)/.test(event.key)) offers.replaceChildren();
    if (event.key !== "Tab" || event.shiftKey || !offers.firstChild) return;
    event.preventDefault();
    offers.firstChild.click();
    offers.replaceChildren();
  });
}
