// Runs an exported Apps Script against stand-ins for Google's services, and prints the form that it made.
// Only the documented methods exist, so a call to any other fails. With "personal", a login cannot be required.
const fs = require("fs");
const vm = require("vm");

const made = { items: [], log: [] };

function settable(record, types, more = {}) {
  const object = { ...more };
  for (const [name, type] of Object.entries(types)) {
    object["set" + name] = (value) => {
      if (typeof value !== type) throw new Error(`set${name} takes a ${type}`);
      record[name] = value;
      return object;
    };
  }
  return object;
}

function adder(type, hasChoices) {
  return () => {
    const record = { type };
    made.items.push(record);
    const item = settable(record, { Title: "string", HelpText: "string", Image: "object" });
    if (hasChoices) {
      item.createChoice = (...given) => given;
      item.setChoices = (choices) => {
        if (new Set(choices.map((one) => one[0])).size < choices.length) throw new Error("duplicate choices");
        record.choices = choices;
        return item;
      };
    }
    return item;
  };
}

const form = settable(
  made,
  { Description: "string", ConfirmationMessage: "string", CollectEmail: "boolean", AllowResponseEdits: "boolean" },
  {
    setRequireLogin: (value) => {
      if (process.argv[3] === "personal") throw new Error("This operation is not supported");
      made.RequireLogin = value;
    },
    supportsAdvancedResponderPermissions: () => true,
    setPublished: (value) => { made.Published = value; },
    setDestination: (type, id) => { made.destination = [type, id]; },
    getPublishedUrl: () => "published",
    getEditUrl: () => "edit",
    addMultipleChoiceItem: adder("choice", true),
    addCheckboxItem: adder("checkbox", true),
    addTextItem: adder("text"),
    addParagraphTextItem: adder("paragraph"),
    addImageItem: adder("image"),
  },
);
const services = {
  FormApp: { create: (title) => { made.title = title; return form; }, DestinationType: { SPREADSHEET: "sheet" } },
  SpreadsheetApp: { create: () => settable(made, { SpreadsheetTimeZone: "string" }, { getId: () => "id", getUrl: () => "url" }) },
  Utilities: {
    base64Decode: (text) => Buffer.from(text, "base64"),
    newBlob: (bytes, type) => ({ type, signature: bytes.subarray(1, 4).toString() }),
  },
  Logger: { log: (line) => made.log.push(line) },
};
vm.runInNewContext(fs.readFileSync(process.argv[2], "utf8") + "\ncreatePoll();", services);
console.log(JSON.stringify(made));
