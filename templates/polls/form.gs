// Creates a Google Form, and a sheet for its responses.
// Paste this into a new project at script.google.com and run createPoll. The log then shows the links.

const POLL = {{ form }};

function createPoll() {
  const form = FormApp.create(POLL.title);
  form.setDescription(POLL.description);
  form.setConfirmationMessage("Your answers are recorded.");
  form.setCollectEmail(true);
  // An edit would replace the time of the first answer, and so make it late.
  form.setAllowResponseEdits(false);
  try {
    form.setRequireLogin(true);
  } catch (error) {
    Logger.log("Anyone with the link can answer: only a Workspace account can require a login.");
  }
  POLL.items.forEach(function (poll) {
    poll.images.forEach(function (png) {
      form.addImageItem().setImage(Utilities.newBlob(Utilities.base64Decode(png), "image/png"));
    });
    addItem_(form, poll).setTitle(poll.title).setHelpText(poll.help);
  });
  const sheet = SpreadsheetApp.create(POLL.title + " (responses)");
  if (POLL.timezone) {
    // The sheet writes its times with no zone, so it must have the poll's.
    sheet.setSpreadsheetTimeZone(POLL.timezone);
  }
  form.setDestination(FormApp.DestinationType.SPREADSHEET, sheet.getId());
  // A form that a script makes starts unpublished, and turns everyone away. Older forms have no such state.
  if (form.supportsAdvancedResponderPermissions()) form.setPublished(true);
  Logger.log("For students: " + form.getPublishedUrl());
  Logger.log("To edit: " + form.getEditUrl());
  Logger.log("Responses: " + sheet.getUrl());
}

// No item is required, so that a student can send the form again for each poll.
function addItem_(form, poll) {
  if (poll.type === "line") return form.addTextItem();
  if (poll.type === "paragraph") return form.addParagraphTextItem();
  const item = poll.type === "several" ? form.addCheckboxItem() : form.addMultipleChoiceItem();
  return item.setChoices(poll.choices.map(function (text) { return item.createChoice(text); }));
}
