// Shows how each typed answer is read.
const form = document.getElementById("practice");
let timer, latest = 0;

async function read() {
  const mine = ++latest;
  const body = new URLSearchParams(new FormData(form));
  const reply = await fetch(form.action, { method: "POST", body, headers: { Accept: "application/json" } });
  const { readings = {} } = await reply.json();
  for (const [name, reading] of Object.entries(readings)) {
    const place = document.getElementById(`read-${name}`);
    if (place && mine === latest) place.innerHTML = reading;
  }
}

form?.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(read, 350);
});
