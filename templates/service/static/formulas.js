// Shrinks a formula that is wider than its line. One that would get too small scrolls instead, and says so.
const SMALLEST = 0.7;

function room(math) {
  let box = math.parentElement;
  while (getComputedStyle(box).display === "inline") box = box.parentElement;
  const style = getComputedStyle(box);
  return [box, box.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight)];
}

function fit() {
  const formulas = [...document.querySelectorAll("math")].filter((math) => !math.closest("#slide, table"));
  for (const hint of document.querySelectorAll(".scroll-hint")) hint.remove();
  for (const math of formulas) math.style.fontSize = "";
  const measured = formulas.map((math) => [math, ...room(math), Math.max(math.scrollWidth, math.getBoundingClientRect().width)]);
  for (const [math, box, space, width] of measured) {
    if (space <= 0 || width <= space + 1) continue;
    const scale = (0.97 * space) / width, size = parseFloat(getComputedStyle(math).fontSize);
    if (scale >= SMALLEST) {
      math.style.fontSize = `${size * scale}px`;
      continue;
    }
    const hint = Object.assign(document.createElement("span"), { className: "scroll-hint", ariaHidden: "true" });
    hint.textContent = "The formula goes on: scroll it sideways →";
    if (math.getAttribute("display") === "block") math.after(hint);
    else box.append(hint);
  }
}

for (const name of ["filled", "resize", "toggle"]) addEventListener(name, fit, true);
document.fonts.addEventListener("loadingdone", fit);
fit();
