// The keyboard on a screenful of scanned answers. The offline review page carries a copy of this file.
const form = document.getElementById("pictures");
const shownCards = () => [...form.querySelectorAll(".scanned:not([hidden])")];

function enter(card) {
  const input = card?.querySelector("input");
  input?.focus();
  input?.select();
}

form?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  // A key that is held down must not confirm pictures that nobody has seen.
  if (event.repeat) return;
  const cards = shownCards(), next = cards.indexOf(event.target.closest(".scanned")) + (event.shiftKey ? -1 : 1);
  if (event.ctrlKey || event.metaKey || next === cards.length) form.requestSubmit();
  else enter(cards[next]);
});

// Points take the place of a reading.
form?.addEventListener("input", ({ target }) => {
  const [reading, score] = ["read_as", "score"].map((name) => target.closest(".scanned").querySelector(`[name^=${name}]`));
  if (reading && target.value) (target === score ? reading : score).value = "";
});
if (form) enter(shownCards()[0]);
