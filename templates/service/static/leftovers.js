// After the end of a quiz, passes on what this browser could not save in time, so that the instructor can see it.
import { Drafts, addAnswer } from "./drafts.js";
import { send } from "./network.js";

const notice = document.getElementById("leftovers");
const { attempt, csrf, address } = notice.dataset;
const drafts = new Drafts(attempt);

async function passOn(draft) {
  const body = new URLSearchParams({ csrf, [`base-${draft.name}`]: draft.base });
  addAnswer(body, draft.name, draft.entries);
  const reply = await send(address, { body }).catch(() => ({ mayPass: true }));
  // A late text stays in the browser, in case the quiz is reopened.
  if (reply.ok) drafts.drop(draft.key);
  else if (reply.mayPass) setTimeout(passOn, 10000, draft);
  else notice.hidden = reply.status !== 409;
}

for (const draft of drafts.newestFirst()) {
  if (draft.name) passOn(draft);
  else drafts.drop(draft.key);
}
