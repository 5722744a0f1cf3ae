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

// The second click of a double click may land on a button that the first has brought up.
addEventListener("click", (event) => event.detail > 1 && event.target.closest("button")?.type === "submit" && event.preventDefault());
addEventListener("filled", addOwnTimes);
for (const input of document.querySelectorAll("input[data-zone]")) input.value ||= zone;
addOwnTimes();
document.querySelector(".refusal-reason")?.scrollIntoView({ block: "center" });
