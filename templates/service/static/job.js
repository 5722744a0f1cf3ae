// Shows a job's progress, and loads its page again once it has ended.
import { fill, send } from "./network.js";

(async function follow() {
  try {
    const job = JSON.parse((await send(location.pathname)).text);
    if (job.has_ended) return location.reload();
    fill(document.getElementById("progress"), job.progress ?? "");
  } catch {}
  setTimeout(follow, 700);
})();
