// The quiz's clock. The service alone decides when time is up.
import { write } from "./network.js";

const WARNINGS = [[0, "Time is up."], [60, "Less than one minute is left."], [300, "Less than five minutes are left."]];

export function countdown(clock, announcement, onEnd) {
  let end, said;

  function tick() {
    const left = Math.ceil((end - Date.now()) / 1000);
    const [hours, minutes, seconds] = [left / 3600, (left / 60) % 60, left % 60].map(Math.floor);
    const two = (number) => String(number).padStart(2, "0");
    const time = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)} left`;
    const [limit, warning] = WARNINGS.find(([limit]) => left <= limit) ?? [];
    write(clock, end === undefined ? "" : left > 0 ? time : "Time is up");
    clock.className = warning ? "tag warning" : "";
    if (limit === said) return;
    said = limit;
    write(announcement, warning ?? "");
    if (limit === 0) onEnd();
  }

  setInterval(tick, 500);
  return (seconds) => {
    const next = seconds === null ? undefined : Date.now() + seconds * 1000;
    // Each reply is a little late, which must not make the clock stutter.
    if (!(Math.abs(next - end) < 2000)) end = next;
    tick();
  };
}
