// Makes a question's figure an editor for a part's numbers. The boxes stay the answer, and the figure only mirrors them.
const NICE_STEPS = [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 20, 50, 100];
const STEPS_ACROSS = 20;

const tidy = (value) => Number(value.toFixed(6));
const distance = ([x, y], [u, v]) => Math.hypot(x - u, y - v);

function numberIn(typed) {
  const [above, below = "1", ...rest] = typed.replace("−", "-").split("/");
  return above.trim() && !rest.length ? Number(above) / Number(below) : NaN;
}

function shape(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

class Drawing {
  constructor(part, picture) {
    const [left, right, bottom, top] = JSON.parse(part.dataset.plane);
    Object.assign(this, { part, left, right, bottom, top, isLine: part.dataset.drawing === "line", handles: [] });
    this.boxes = [...part.querySelectorAll(".cells input")];
    this.count = this.isLine ? 2 : this.boxes.length / 2;
    this.step = NICE_STEPS.findLast((step) => step <= (top - bottom) / STEPS_ACROSS) ?? NICE_STEPS[0];
    this.sheet = shape("svg", { "aria-hidden": "true" });
    const frame = Object.assign(document.createElement("span"), { className: "drawing" });
    picture.replaceWith(frame);
    frame.append(picture, this.sheet);
    part.querySelector(".drawing-tools").hidden = false;
    part.querySelector("[data-does=swap]")?.addEventListener("click", () => this.handles.reverse().length === 2 && this.write());
    this.listen();
  }

  listen() {
    let held;
    const grab = (event) => this.move((held = this.nextHandle(this.spotOf(event))), event);
    // A finger may be scrolling the page, so it places a point only when it is lifted.
    this.sheet.addEventListener("pointerdown", (event) => event.pointerType === "touch" || event.button || grab(event));
    this.sheet.addEventListener("pointermove", (event) => event.buttons && held !== undefined && this.move(held, event));
    this.sheet.addEventListener("pointerup", (event) => event.pointerType === "touch" && grab(event));
    addEventListener("pointerup", () => (held = undefined));
    // The boxes also change without an input, when another device's answer comes. A new reading follows that.
    for (const name of ["input", "filled"]) this.part.addEventListener(name, () => this.read());
    new ResizeObserver(() => this.draw()).observe(this.sheet);
    this.read();
  }

  spotOf({ clientX, clientY }) {
    const box = this.sheet.getBoundingClientRect();
    const x = this.left + ((clientX - box.left) / box.width) * (this.right - this.left);
    const y = this.top - ((clientY - box.top) / box.height) * (this.top - this.bottom);
    return [x, y].map((value) => tidy(Math.round(value / this.step) * this.step));
  }

  pixelsOf([x, y]) {
    const { width, height } = this.sheet.getBoundingClientRect();
    return [((x - this.left) / (this.right - this.left)) * width, ((this.top - y) / (this.top - this.bottom)) * height];
  }

  // The first that is not placed yet, or else the nearest.
  nextHandle(spot) {
    const gaps = Array.from({ length: this.count }, (_, at) => (this.handles[at] ? distance(this.handles[at], spot) : -1));
    return gaps.indexOf(Math.min(...gaps));
  }

  move(at, event) {
    const spot = this.spotOf(event), same = this.isLine ? this.handles : [this.handles[at]];
    if (this.boxes[0].matches(":disabled") || same.some((handle) => handle && !distance(handle, spot))) return;
    this.handles[at] = spot;
    if (this.isLine && this.handles.length < 2) this.draw();
    else this.write(at);
  }

  // The positive side of a line is on the left of the way from its first handle to its second.
  write(at) {
    const [[x, y], [u, v] = []] = this.isLine ? this.handles : [this.handles[at]];
    const values = this.isLine ? [y - v, u - x, x * v - u * y] : [x, y];
    values.forEach((value, index) => (this.boxes[(this.isLine ? 0 : 2 * at) + index].value = tidy(value)));
    this.seen = this.typed();
    this.draw();
    this.boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
  }

  typed() {
    return JSON.stringify(this.boxes.map((box) => box.value));
  }

  read() {
    if (this.seen === this.typed()) return;
    this.seen = this.typed();
    const values = this.boxes.map((box) => numberIn(box.value));
    const spots = this.isLine ? this.alongLine(values) : Array.from({ length: this.count }, (_, at) => values.slice(2 * at, 2 * at + 2));
    this.handles = spots.map((spot) => (spot.every(Number.isFinite) ? spot : undefined));
    if (this.isLine) this.handles = this.handles.filter(Boolean);
    this.draw();
  }

  // Two points of the line, on either side of the one that is nearest to the figure's middle.
  alongLine([w1, w2, b]) {
    const x = (this.left + this.right) / 2, y = (this.bottom + this.top) / 2, length = Math.hypot(w1, w2);
    const off = (w1 * x + w2 * y + b) / length ** 2, reach = (this.top - this.bottom) / 6 / length;
    return [-reach, reach].map((along) => [x - off * w1 + along * w2, y - off * w2 - along * w1]);
  }

  draw() {
    const spots = this.handles.map((handle) => handle && this.pixelsOf(handle));
    const marks = spots.flatMap((spot, at) => {
      if (!spot) return [];
      const [cx, cy] = spot, label = this.isLine || this.count === 1 ? "" : at + 1;
      return [shape("circle", { cx, cy, r: 7 }), shape("text", { x: cx + 15, y: cy - 10 }, label)];
    });
    this.sheet.replaceChildren(...(this.isLine && spots.length === 2 ? this.sides(...spots) : []), ...marks);
  }

  sides([x, y], [u, v]) {
    const far = 5000, length = distance([x, y], [u, v]), angle = (Math.atan2(v - y, u - x) * 180) / Math.PI;
    const transform = `translate(${x} ${y}) rotate(${angle})`;
    const plus = { x: (x + u) / 2 + (18 * (v - y)) / length, y: (y + v) / 2 - (18 * (u - x)) / length };
    return [
      shape("rect", { x: -far, y: -far, width: 2 * far, height: far, transform }),
      shape("line", { x1: -far, x2: far, transform }),
      shape("text", plus, "+"),
    ];
  }
}

for (const part of document.querySelectorAll("[data-drawing]")) {
  const pictures = (part.closest("section") ?? document).querySelectorAll("img:not(.drawing *)");
  let picture = [...pictures].find((image) => image.getAttribute("src") === part.dataset.picture);
  // If another part has the question's figure already, this one gets a copy.
  if (!picture) part.querySelector(".cells").before((picture = Object.assign(new Image(), { src: part.dataset.picture, alt: "" })));
  new Drawing(part, picture);
}
