// Fits a question to the projector, in the largest type and the best of a few layouts.
const LAYOUTS = ["stacked", "halves", "wide-question", "wide-chart"];
// Sizes of type in pixels, on a screen 720 high.
const [SMALLEST, READABLE, LARGEST] = [14, 24, 36];

function fits(slide, layout, size) {
  slide.className = layout;
  slide.style.fontSize = `${(size * innerHeight) / 720}px`;
  const boxes = [slide, ...slide.querySelectorAll(".question, .choice")];
  return slide.scrollHeight <= slide.clientHeight && boxes.every((box) => box.scrollWidth <= box.clientWidth + 1);
}

function fit() {
  const slide = document.getElementById("slide");
  if (!slide) return;
  for (const copy of slide.querySelectorAll(".question .why")) copy.remove();
  if (innerWidth < 700) return Object.assign(slide, { className: "stacked", style: "" });
  // Explanations give way before the type gets small, and first those of the options that fewest chose.
  const reasons = [...slide.querySelectorAll(".why")].sort((one, other) => one.dataset.votes - other.dataset.votes);
  const displaced = [];
  for (const reason of reasons) reason.hidden = false;
  while (reasons.length && !LAYOUTS.some((layout) => fits(slide, layout, READABLE))) {
    displaced.unshift(reasons.shift());
    displaced[0].hidden = true;
  }
  let best = ["halves", SMALLEST];
  for (const layout of LAYOUTS) {
    for (const step of [8, 2, 1]) {
      while (best[1] + step <= LARGEST && fits(slide, layout, best[1] + step)) best = [layout, best[1] + step];
    }
  }
  // There is often room below the question for those that somebody chose.
  for (const reason of displaced.filter((one) => one.dataset.letter && Number(one.dataset.votes))) {
    const copy = slide.querySelector(".question").appendChild(reason.cloneNode(true));
    copy.hidden = false;
    if (!fits(slide, ...best)) copy.remove();
  }
  fits(slide, ...best);
}

// A presenter's remote sends these keys.
addEventListener("keydown", (event) => {
  const button = document.querySelector(".moves button");
  const isSettled = button && getComputedStyle(button).pointerEvents !== "none";
  if (["PageDown", "ArrowRight"].includes(event.key) && !event.repeat && isSettled) button.click();
});
for (const name of ["filled", "resize"]) addEventListener(name, fit);
document.addEventListener("load", fit, true);
document.fonts.addEventListener("loadingdone", fit);
fit();
