// Shrinks a formula or a table that is wider than its line. One that would get too small scrolls instead, and says so.
const SMALLEST = 0.7;
const FITS_ANY_PHONE = 240;
// Only the tables of a question's prose have `align`.
const FITTED = ":is(math, table:has(th[align])):not(#slide *, table *)";

function room(element) {
  let box = element.parentElement;
  while (getComputedStyle(box).display === "inline") box = box.parentElement;
  const style = getComputedStyle(box);
  return [box, box.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight)];
}

// Chromium ignores the word joiner after a formula, and would begin a line with the comma or full stop that follows.
function keepPunctuation(math) {
  const text = math.nextSibling, marks = text?.nodeValue?.match(/^\u2060[,.;:?!)]+/);
  if (!marks || math.closest(".unbroken")) return;
  text.splitText(marks[0].length);
  const both = Object.assign(document.createElement("span"), { className: "unbroken" });
  math.before(both);
  both.append(math, text);
}

function fit() {
  const elements = [...document.querySelectorAll(FITTED)];
  for (const hint of document.querySelectorAll(".scroll-hint")) hint.remove();
  for (const element of elements) element.style.fontSize = "";
  const measured = elements.map((one) => [one, ...room(one), Math.max(one.scrollWidth, one.getBoundingClientRect().width)]);
  for (const [element, box, space, width] of measured) {
    const isTable = element.matches("table");
    // A wide formula stays its paragraph's own child, since that is what lets the paragraph scroll.
    if (!isTable && width > 0 && width < FITS_ANY_PHONE) keepPunctuation(element);
    if (space <= 0 || width <= space + 1) continue;
    const scale = (0.97 * space) / width, size = parseFloat(getComputedStyle(element).fontSize);
    if (scale >= SMALLEST) {
      element.style.fontSize = `${size * scale}px`;
      continue;
    }
    const hint = Object.assign(document.createElement("span"), { className: "scroll-hint", ariaHidden: "true" });
    hint.textContent = `The ${isTable ? "table" : "formula"} goes on: scroll it sideways →`;
    if (isTable || element.getAttribute("display") === "block") element.after(hint);
    else box.append(hint);
  }
}

for (const name of ["filled", "resize", "toggle"]) addEventListener(name, fit, true);
document.fonts.addEventListener("loadingdone", fit);
fit();
