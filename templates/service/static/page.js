// What every page of the service does.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

function addOwnTimes() {
  const style = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  for (const time of document.querySelectorAll("time[data-zone]")) {
    const [own, theirs] = [zone, time.dataset.zone].map((timeZone) => new Date(time.dateTime).toLocaleString("en-GB", { ...style, timeZone }));
    delete time.dataset.zone;
    if (own !== theirs) time.append(`, which is ${own} on this device (${zone.replaceAll("_", " ")})`);
  }
}

// Bars stay at the screen's edges and grow with their warnings. None may cover another, or the control in use.
const BARS = ".sticky, #connection, #receipt";
const heightOf = (selector) => document.querySelector(selector)?.offsetHeight ?? 0;
const bars = new ResizeObserver(() => {
  const { style } = document.documentElement, sign = heightOf("#connection");
  style.setProperty("--sign", `${sign}px`);
  style.scrollPadding = `${sign + heightOf("#receipt") + 8}px 0 ${heightOf(".sticky") + 24}px`;
  const control = document.activeElement, { top, bottom } = control.getBoundingClientRect();
  const isInUse = control.matches("input, textarea, select") && !control.closest(BARS) && bottom > 0 && top < innerHeight;
  if (isInUse) control.scrollIntoView({ block: "nearest" });
});

function watchBars() {
  for (const bar of document.querySelectorAll(BARS)) bars.observe(bar);
}

// The second click of a double click may land on a button that the first has brought up.
addEventListener("click", (event) => event.detail > 1 && event.target.closest("button")?.type === "submit" && event.preventDefault());
addEventListener("filled", addOwnTimes);
addEventListener("filled", watchBars);
watchBars();
for (const input of document.querySelectorAll("input[data-zone]")) input.value ||= zone;
addOwnTimes();
document.querySelector(".refusal-reason")?.scrollIntoView({ block: "center" });
