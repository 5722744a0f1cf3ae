// Homework's "Check" buttons. A press is sent with the next save, and again until a reply comes: it spends one try.
import { fill, parsed } from "./network.js";

export class Checks {
  constructor(form) {
    this.stamp = form.dataset.stamp;
    this.waiting = [];
  }

  get isRunning() {
    return Boolean(document.querySelector("[data-running]"));
  }

  // How long until the next request. It grows while a program keeps running.
  pause(usual) {
    this.runningPause = this.isRunning ? 1.4 * (this.runningPause || 500) : 0;
    return this.waiting.length ? 0 : Math.min(this.runningPause || usual, usual);
  }

  press(button) {
    const place = button.closest(".result");
    if (!this.waiting.some((check) => check.place === place)) this.waiting.push({ value: button.value, place });
  }

  // A changed answer has no verdict, and is not what its student asked to have checked.
  edited(answer) {
    const card = answer.element.closest(".card");
    document.getElementById(`verdict-${answer.name}`)?.querySelector(".judgement")?.remove();
    const before = this.waiting.length;
    this.waiting = this.waiting.filter((check) => !card.contains(check.place));
    return this.waiting.length < before;
  }

  // Returns the press that the request carries, if any.
  addTo(body) {
    // A program's result comes before the stamp changes.
    if (this.stamp && !this.isRunning) body.set("stamp", this.stamp);
    if (this.waiting.length) body.set("check", this.waiting[0].value);
    return this.waiting[0];
  }

  take(result, sent, unsaved) {
    this.waiting = this.waiting.filter((check) => check !== sent);
    if (!result.panels) return;
    this.stamp = result.stamp;
    const focused = document.activeElement.closest(".result");
    for (const panel of parsed(result.panels).body.children) {
      const place = document.getElementById(panel.id);
      const isStale = unsaved.some((answer) => panel.id === `verdict-${answer.name}`);
      // A check always redraws its question, even with the words that an edit has taken away.
      if (sent?.place.parentElement.contains(place)) fill(place, "");
      if (!isStale) fill(place, panel.innerHTML);
    }
    if (!focused || focused.contains(document.activeElement)) return;
    (focused === sent?.place ? focused : (focused.querySelector("button") ?? focused)).focus();
  }
}
