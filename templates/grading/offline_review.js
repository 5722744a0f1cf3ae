// Shows a screenful at a time, remembers what was confirmed, and saves it as a review file.
const all = [...form.querySelectorAll(".scanned")], size = Number(form.dataset.screenful), COLUMNS = ["score", "read_as", "belongs_to"];
const memory = `quizgen review ${location.pathname} ${all.map((card) => card.dataset.item).join().length} ${all[0].dataset.item}`;
const decided = JSON.parse(localStorage.getItem(memory) ?? "{}");
const field = (card, name) => card.querySelector(`[name^=${name}]`);
const done = () => all.filter((card) => decided[card.dataset.item]);
let first = 0;

function show(start) {
  first = Math.max(0, start);
  all.forEach((card, at) => (card.hidden = at < first || at >= first + size));
  document.getElementById("count").textContent = `${done().length} of ${all.length} decided.`;
  document.getElementById("confirm").hidden = first >= all.length;
  document.getElementById("end").hidden = first < all.length;
  first < all.length ? enter(all[first]) : document.getElementById("save").focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  for (const card of shownCards()) {
    const values = COLUMNS.map((name) => field(card, name)?.value.trim() ?? "");
    decided[card.dataset.item] = values.some(Boolean) ? values : undefined;
  }
  localStorage.setItem(memory, JSON.stringify(decided));
  show(first + size);
});
document.getElementById("back").addEventListener("click", () => show(first - size));
document.getElementById("save").addEventListener("click", () => {
  const rows = [["item", ...COLUMNS], ...done().map(({ dataset }) => [dataset.item, ...decided[dataset.item]])];
  const text = rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join()).join("\n");
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([text])), download: "decisions.csv" }).click();
});

for (const card of done()) COLUMNS.forEach((name, at) => field(card, name) && (field(card, name).value = decided[card.dataset.item][at]));
const open = all.findIndex((card) => !decided[card.dataset.item]);
show(size * Math.floor(Math.max(0, open) / size));
