// The editor of a program. Its text box stays the answer, so saving works as it does for any other part.
import { askUntilEnded, fill, sendForJson } from "./network.js";

const MOST_FILE_BYTES = 20e6;
let loadingAce;

// Resolves with nothing if the service has no editor to offer.
function loadAce(address) {
  return (loadingAce ??= new Promise((resolve) => {
    const done = () => resolve(window.ace);
    document.head.append(Object.assign(document.createElement("script"), { src: address, onload: done, onerror: done }));
  }));
}

class ProgramEditor {
  constructor(element) {
    Object.assign(this, { element, box: element.querySelector("textarea"), trial: element.querySelector(".trial"), runs: 0 });
    const picker = element.querySelector("[type=file]");
    this.button("run").addEventListener("click", () => this.telling(() => this.run()));
    this.button("load").addEventListener("click", () => picker.click());
    this.button("plain").addEventListener("click", () => this.showPlain(this.box.hidden));
    picker.addEventListener("input", (event) => event.stopPropagation());
    picker.addEventListener("change", () => this.telling(() => this.load(picker.files[0])).then(() => (picker.value = "")));
    this.box.addEventListener("input", () => this.trial.classList.add("outdated"));
    element.querySelector("[data-tool]").hidden = false;
    loadAce(element.dataset.scripts).then((ace) => ace && this.addAce(ace));
  }

  button(name) {
    return this.element.querySelector(`[data-editor=${name}]`);
  }

  addAce(ace) {
    const frame = Object.assign(document.createElement("div"), { className: "editor-frame" });
    frame.dataset.tool = "";
    frame.addEventListener("input", (event) => event.stopPropagation());
    this.box.after(frame);
    this.ace = ace.edit(frame, {
      value: this.box.value,
      mode: "ace/mode/python",
      newLineMode: "unix",
      useWorker: false,
      readOnly: this.box.matches(":disabled"),
      minLines: 10,
      maxLines: 32,
      // A phone zooms in on smaller text.
      fontSize: matchMedia("(pointer: coarse)").matches ? 16 : 14,
      showPrintMargin: false,
      showFoldWidgets: false,
      // Enter goes into the editor and Escape leaves it, so that Tab can both indent and move on.
      enableKeyboardAccessibility: true,
      textInputAriaLabel: this.box.getAttribute("aria-label"),
    });
    this.ace.commands.addCommand({ name: "run", bindKey: { win: "Ctrl-Enter", mac: "Cmd-Enter" }, exec: () => this.button("run").click() });
    this.ace.on("change", () => this.isCopying || this.change(this.ace.getValue()));
    for (const name of ["input", "shown"]) this.box.addEventListener(name, () => this.copyToAce());
    this.button("plain").hidden = false;
    // Whoever has begun to type in the box is not interrupted.
    this.showPlain(document.activeElement === this.box);
  }

  copyToAce() {
    if (this.ace.getValue() === this.box.value) return;
    this.isCopying = true;
    this.ace.setValue(this.box.value, -1);
    this.isCopying = false;
  }

  showPlain(isPlain) {
    this.box.hidden = !isPlain;
    this.ace.container.hidden = isPlain;
    this.button("plain").setAttribute("aria-pressed", isPlain);
    this.ace.resize();
  }

  change(program) {
    this.box.value = program;
    this.box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  say(text, className = "muted") {
    fill(this.trial, Object.assign(document.createElement("p"), { textContent: text, className }).outerHTML);
    this.trial.classList.remove("outdated");
  }

  async telling(act) {
    try {
      await act();
    } catch (error) {
      this.say(error.message, "notice wrong");
    }
  }

  ask(values) {
    const { form, name } = this.box;
    return sendForJson(form.action, new URLSearchParams({ csrf: form.elements.csrf.value, editor: name, ...values }));
  }

  async run() {
    const mine = ++this.runs, program = this.box.value;
    this.say("Running…");
    const result = await askUntilEnded(() => (mine === this.runs ? this.ask({ [this.box.name]: program }) : { has_ended: true }));
    if (mine !== this.runs) return;
    fill(this.trial, result.report);
    this.trial.classList.toggle("outdated", program !== this.box.value);
  }

  async load(file) {
    if (!file) return;
    if (!/\.(py|ipynb)$/i.test(file.name)) throw new Error(`${file.name} is not a .py or .ipynb file.`);
    if (file.size > MOST_FILE_BYTES) throw new Error(`${file.name} is larger than the limit of ${MOST_FILE_BYTES / 1e6} MB.`);
    const text = await file.text(), program = /\.py$/i.test(file.name) ? text : await this.programIn(text, file.name);
    if (program.length > this.box.maxLength) throw new Error(`${file.name} has more than the limit of ${this.box.maxLength.toLocaleString("en")} characters.`);
    const isUntouched = ["", this.box.dataset.blank.trim()].includes(this.box.value.trim());
    if (!isUntouched && !confirm(`Replace your program with ${file.name}?`)) return;
    this.change(program);
    this.say(`${file.name} is loaded.`);
  }

  // A notebook's plots can take megabytes, so only its cells' text is sent.
  async programIn(notebook, name) {
    let cells;
    try {
      cells = JSON.parse(notebook).cells.map(({ cell_type, source }) => ({ cell_type, source: cell_type === "code" ? source : "" }));
    } catch {
      throw new Error(`${name} is not a Jupyter notebook.`);
    }
    return (await this.ask({ notebook: JSON.stringify({ cells }) })).program;
  }
}

for (const element of document.querySelectorAll(".editor")) new ProgramEditor(element);
