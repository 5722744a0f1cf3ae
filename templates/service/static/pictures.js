// The keyboard on a screenful of scanned answers. The offline review page carries a copy of this file.
const form = document.getElementById("pictures");
const shownCards = () => [...form.querySelectorAll(".scanned:not([hidden])")];

// A reading counts as looked at once its card has been on the screen.
const seen = new Set();
const watcher = new IntersectionObserver((entries) => entries.forEach((one) => one.isIntersecting && seen.add(one.target)), { threshold: 0.6 });
form?.querySelectorAll(".scanned").forEach((card) => watcher.observe(card));

function enter(card) {
  if (!card) return;
  seen.add(card);
  card.querySelector("input").focus();
  card.querySelector("input").select();
}

form?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  // A key that is held down must not confirm pictures that nobody has seen.
  if (event.repeat) return;
  const cards = shownCards(), next = cards.indexOf(event.target.closest(".scanned")) + (event.shiftKey ? -1 : 1);
  if (!(event.ctrlKey || event.metaKey || next === cards.length)) return enter(cards[next]);
  const unseen = cards.find((card) => !seen.has(card) && card.querySelector("input").value);
  if (unseen) enter(unseen);
  else form.requestSubmit();
});

// Points take the place of a reading.
form?.addEventListener("input", ({ target }) => {
  const [reading, score] = ["read_as", "score"].map((name) => target.closest(".scanned").querySelector(`[name^=${name}]`));
  if (reading && target.value) (target === score ? reading : score).value = "";
});
if (form) enter(shownCards()[0]);
