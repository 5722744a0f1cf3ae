// What a voter has entered and not yet got in. It outlasts each new state of the page, until the question changes.
const controls = () => [...document.querySelectorAll("#live .part :is(input, textarea, select)")];
const isBox = (control) => control.type === "radio" || control.type === "checkbox";
const question = () => document.getElementById("live").dataset.question;

export class Unsent {
  constructor() {
    this.focused = controls().indexOf(document.activeElement);
    this.question = question();
    this.state = controls().map((control) => (isBox(control) ? control.checked : control.value));
    this.text = this.state.filter((value) => value.trim?.()).join(", ");
  }

  // Returns false once the room has gone on to another question.
  restore(hadFocus) {
    if (question() !== this.question) return false;
    const open = controls().filter((control) => !control.matches(":disabled"));
    open.forEach((control, at) => (control[isBox(control) ? "checked" : "value"] = this.state[at]));
    if (hadFocus) open[this.focused]?.focus();
    const notice = document.getElementById("unsent");
    if (notice && this.text && !open.length) {
      notice.querySelector("pre").textContent = this.text;
      notice.hidden = false;
    }
    return true;
  }
}
