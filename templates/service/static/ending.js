// The two ways in which a quiz ends: the student hands in, or the service takes no more.
const MOST_NAMED = 5;

function named(answers) {
  const labels = answers.map((answer) => answer.element.dataset.label);
  return labels.slice(0, MOST_NAMED).join(", ") + (labels.length > MOST_NAMED ? " and more" : "");
}

function isHalfFilled({ state, isBlank }) {
  return !isBlank && state.some((value) => value.trim?.() === "");
}

export function confirmHandIn(answers) {
  const blank = answers.filter((answer) => answer.isBlank), half = answers.filter(isHalfFilled);
  const unread = answers.filter((answer) => !half.includes(answer) && answer.element.querySelector(".reading .warning"));
  const sentences = [
    blank.length && `You have not answered ${blank.length} of ${answers.length} parts: ${named(blank)}.`,
    half.length && `Some boxes are empty in ${named(half)}.`,
    unread.length && `There is a warning under your answer to ${named(unread)}.`,
    "Hand in now? You cannot change your answers afterwards.",
  ];
  return confirm(sentences.filter(Boolean).join(" "));
}

// Returns a function that locks the form and offers a way on, or opens it again if staff give more time.
export function lockable(form) {
  const onward = Object.assign(document.createElement("a"), { className: "button", href: location.pathname, textContent: "Go on" });
  let locked;
  return (isLocked) => {
    if (isLocked === Boolean(locked)) return;
    const controls = locked ?? [...form.querySelectorAll(":is(input:not([type=hidden]), textarea, select, button):enabled")];
    for (const control of controls) control.disabled = isLocked;
    locked = isLocked ? controls : undefined;
    if (!isLocked) return onward.remove();
    form.querySelector(".sticky").append(onward);
    onward.focus();
  };
}
