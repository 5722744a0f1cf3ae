// One part of the quiz: its controls, whatever they are, and how they stand against what the service holds.
import { fill, parsed, write } from "./network.js";

const NO_VERSION = -1;
const controlsIn = (element) => [...element.querySelectorAll("input:not([type=hidden]), textarea, select")].filter((control) => !control.closest("[data-tool]"));
const isBox = (control) => control.type === "radio" || control.type === "checkbox";
const stateOf = (controls) => controls.map((control) => (isBox(control) ? control.checked : control.value));
const trimmed = (state) => JSON.stringify(state?.map((value) => value.trim?.() ?? value));

export class Answer {
  constructor(element, onEdit) {
    Object.assign(this, { element, onEdit, name: element.dataset.name, controls: controlsIn(element) });
    this.base = Number(element.querySelector("[name^=base-]").value);
    // A slow network shows the page long before this runs, so what is held is read from the markup, not from the screen.
    this.held = stateOf(controlsIn(parsed(element.innerHTML)));
    this.edits = this.savedEdits = 0;
    element.addEventListener("input", () => this.edited());
    element.append(document.getElementById("answer-tools").content.cloneNode(true));
    this.conflict = element.querySelector(".conflict");
    this.conflict.setAttribute("aria-label", `Conflict in ${element.dataset.label}`);
    this.clear = this.button("clear", () => this.show(this.controls.map((control) => (isBox(control) ? false : ""))));
    this.button("mine", () => this.settle());
    this.button("theirs", () => this.show(this.settle()));
    this.offerClear();
  }

  button(name, act) {
    const button = this.element.querySelector(`[data-does=${name}]`);
    button.setAttribute("aria-label", `${button.textContent}, ${this.element.dataset.label}`);
    button.addEventListener("click", () => {
      act();
      this.controls[0].focus();
      this.edited();
    });
    return button;
  }

  get state() {
    return stateOf(this.controls);
  }

  get entries() {
    return this.controls.filter((one) => !isBox(one) || one.checked).map((one) => [one.name, one.value]);
  }

  get isBlank() {
    return this.entries.every(([, value]) => ["", this.controls[0].dataset.blank?.trim()].includes(value.trim()));
  }

  // Also true of a text that was changed back, since a request with the change may still be under way.
  get isUnsaved() {
    return this.edits !== this.savedEdits;
  }

  show(state) {
    this.controls.forEach((control, at) => (control[isBox(control) ? "checked" : "value"] = state[at]));
    for (const control of this.controls) control.dispatchEvent(new Event("shown"));
    this.offerClear();
  }

  showReading(html) {
    fill(this.element.querySelector(".reading"), html);
  }

  offerClear() {
    this.clear.hidden = !this.controls.some((control) => control.type === "radio" && control.checked);
  }

  edited() {
    this.edits++;
    this.offerClear();
    this.onEdit(this);
  }

  // Takes up what was typed before the script came, and what a form sent without it failed to save.
  catchUp() {
    const refused = this.element.querySelector(".refused");
    refused?.remove();
    if (refused) Object.assign(this, { base: NO_VERSION, held: undefined });
    if (trimmed(this.state) !== trimmed(this.held)) this.edited();
  }

  restore(draft) {
    const isCurrent = draft.base === this.base || this.element.dataset.writer === `page-${draft.writer}`;
    if (!isCurrent) Object.assign(this, { base: draft.base, held: undefined });
    this.show(draft.state);
    this.edited();
  }

  saved(version, sent) {
    Object.assign(this, { base: version, held: sent.state, savedEdits: sent.edits });
    this.closeConflict();
  }

  // The service holds another version. Returns true if that turns out to hold nothing new, so that ours can be sent.
  met({ version, text, controls }) {
    const theirs = parsed(controls), state = stateOf(controlsIn(theirs));
    if (trimmed(state) === trimmed(this.held)) {
      this.base = version;
      this.closeConflict();
      return this.isUnsaved;
    }
    if (this.isUnsaved) {
      this.other = { version, state };
      write(this.conflict.querySelector("pre"), text || "(no answer)");
      this.conflict.hidden = false;
    } else {
      Object.assign(this, { base: version, held: state });
      this.show(state);
      this.showReading(theirs.querySelector(".reading")?.innerHTML);
    }
    return false;
  }

  settle() {
    Object.assign(this, { base: this.other.version, held: this.other.state });
    this.closeConflict();
    return this.held;
  }

  closeConflict() {
    this.other = undefined;
    this.conflict.hidden = true;
  }
}
