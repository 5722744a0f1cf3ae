// Keeps a live poll's page in step with the lecturer, and the lecturer's chart in step with the votes.
const live = document.getElementById("live");
let shown;

async function look() {
  try {
    const reply = await fetch(live.dataset.watch, { headers: { Accept: "application/json" } });
    const { stamp, chart } = await reply.json();
    if (stamp && stamp !== live.dataset.stamp) return location.replace(location.pathname);
    const place = document.getElementById("chart");
    if (place && chart && chart !== shown) place.innerHTML = shown = chart;
  } catch {
    // A lecture hall's network drops requests. The next look makes up for it.
  }
  setTimeout(look, live.dataset.every);
}

setTimeout(look, live.dataset.every);
