// Uploading pages for a part. The hidden text box holds their names, and is saved as any other answer is.
import { askUntilEnded, sendForJson, write } from "./network.js";

const SECONDS_FOR_A_FILE = 600;
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
// The service takes one of a student's files at a time.
let lastUpload = Promise.resolve();

class Uploader {
  constructor(element) {
    Object.assign(this, { element, box: element.querySelector("textarea"), picker: element.querySelector("[type=file]") });
    Object.assign(this, { status: element.querySelector(".upload-status"), pictures: new Map(), underWay: 0 });
    this.picker.addEventListener("input", (event) => event.stopPropagation());
    this.picker.addEventListener("change", () => this.addAll([...this.picker.files]));
    this.box.addEventListener("shown", () => this.showPages());
    addEventListener("beforeunload", (event) => this.underWay && event.preventDefault());
    this.showPages();
  }

  get names() {
    return this.box.value.split(/\s+/).filter(Boolean);
  }

  set names(names) {
    this.box.value = names.join("\n");
    this.box.dispatchEvent(new Event("input", { bubbles: true }));
    this.showPages();
  }

  picture(name) {
    if (!this.pictures.has(name)) {
      const image = create("img");
      this.pictures.set(name, image);
      sendForJson(`${this.element.dataset.address}/pages/${encodeURIComponent(name)}`, undefined, 60).then(
        ({ source }) => (image.src = source),
        () => this.pictures.delete(name),
      );
    }
    return this.pictures.get(name);
  }

  showPages() {
    const items = this.names.map((name, index) => {
      const item = create("li"), label = `page ${index + 1}`;
      const remove = create("button", { type: "button", className: "quiet", textContent: `Remove ${label}` });
      remove.setAttribute("aria-label", `Remove ${label}, ${this.element.dataset.label}`);
      remove.addEventListener("click", () => {
        this.names = this.names.filter((other) => other !== name);
        this.picker.focus();
      });
      item.append(Object.assign(this.picture(name), { alt: `Your ${label}` }), remove);
      return item;
    });
    this.element.querySelector(".pages").replaceChildren(...items);
  }

  say(text, className = "muted") {
    write(this.status, text);
    this.status.className = `upload-status ${className}`;
  }

  async addAll(files) {
    const refusals = [];
    this.picker.value = "";
    this.underWay++;
    // An invalid control keeps the form from being handed in.
    this.picker.setCustomValidity("Wait until this upload has ended.");
    this.say("Uploading…");
    for (const file of files) lastUpload = lastUpload.then(() => this.add(file)).catch((error) => refusals.push(error.message));
    await lastUpload;
    if (!--this.underWay) this.picker.setCustomValidity("");
    if (refusals.length) this.say(`Not uploaded: ${refusals.join(" ")}`, "notice wrong");
    else if (!this.underWay && !this.status.matches(".wrong")) this.say("Uploaded. Check that each page can be read.");
  }

  async add(file) {
    const { address, mostBytes, mostPages } = this.element.dataset, body = new FormData();
    if (file.size > mostBytes) throw new Error(`${file.name} is larger than the limit of ${mostBytes / 1e6} MB.`);
    body.set("csrf", this.box.form.elements.csrf.value);
    body.set("file", file);
    const { progress } = await sendForJson(address, body, SECONDS_FOR_A_FILE);
    const { pages } = await askUntilEnded(() => sendForJson(progress));
    const names = [...new Set([...this.names, ...pages])];
    if (names.length > mostPages) throw new Error(`With ${file.name}, this part would have more than ${mostPages} pages.`);
    this.names = names;
  }
}

for (const element of document.querySelectorAll(".uploader")) new Uploader(element);
