// The sheet's page: turns what the player does into edits for the outbox.

import { confirmed } from "./confirm.js";
import * as fields from "./fields.js";
import { filterSkills } from "./navigation.js";
import { announceText } from "./notices.js";
import * as outbox from "./outbox.js";
import "./patch.js";
import "./printing.js";
import { settings } from "./server.js";
import { markUnaffordable, redrawTip } from "./tips.js";

const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });

const editFrom = (element) => ({ op: element.dataset.op, ...fields.addressOf(element) });

// Text is saved as it is typed. A number waits to be complete: "1" on the way to "12" is no purchase.
on("input", "textarea[data-field]", (textarea) => {
  fields.fitHeight(textarea);
  outbox.sendValue(textarea, { typing: true });
});
on("change", "textarea[data-field]", outbox.flush);
on("change", "[data-field]:not(textarea)", (control) => outbox.sendValue(control));

on("keydown", "[data-one-line]", (textarea, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  outbox.flush();
});

on("click", "[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  const typed = Number(input.value);
  const next = (Number.isInteger(typed) ? typed : Number(fields.savedValueOf(input))) + Number(button.dataset.step);
  if (next < 0) return;
  input.value = next;
  outbox.sendValue(input);
});

on("click", "button[data-op]", async (button) => {
  const { preset } = button.dataset;
  const edit = { ...editFrom(button), ...(preset ? { preset } : { value: button.value }) };
  if (!button.dataset.confirm || (await confirmed(button))) outbox.send(edit);
});

// With the keyboard, each arrow press would pick a skill; only a settled choice counts.
let browsing = false;
function linkSkill(select) {
  if (select.value) outbox.send({ ...editFrom(select), value: select.value });
  select.value = "";
}
on("keydown", "select[data-op]", (select, event) => {
  browsing = event.key !== "Enter";
  if (browsing || !select.value) return;
  event.preventDefault();
  linkSkill(select);
});
on("keyup", "select[data-op]", () => (browsing = false));
on("pointerdown", "select[data-op]", () => (browsing = false));
on("change", "select[data-op]", (select) => browsing || linkSkill(select));
on("focusout", "select[data-op]", linkSkill);

on("submit", "form[data-op]", async (form, event) => {
  event.preventDefault();
  const input = form.elements.value;
  const edit = { ...editFrom(form), ...Object.fromEntries(new FormData(form, event.submitter)) };
  if (form.dataset.confirm && !(await confirmed(form, event.submitter))) return;
  input.value = "";
  outbox.send(edit, input);
});
on("input", ".adder input", fields.clearError);

on("click", "[data-keep]", (button) => {
  const control = button.closest(".field").querySelector("[data-field]");
  const theirs = button.closest("[data-choice]").querySelector("blockquote").textContent;
  fields.markSaved(control, theirs);
  outbox.dropRefused(control);
  control.focus();
  if (button.dataset.keep === "mine") outbox.sendValue(control);
  else fields.show(control, theirs);
});

on("change", "#picture", (input) => {
  const [picture] = input.files;
  input.value = "";
  if (picture?.size > settings.pictureBytes) announceText(settings.pictureTooHeavy, "wrong");
  else if (picture) outbox.sendPortrait({ picture });
});
on("click", "#remove-portrait", async (button) => (await confirmed(button)) && outbox.sendPortrait({ remove: "" }));

on("click", "#discard", async (button) => {
  if (!(await confirmed(button))) return;
  outbox.discardAll();
  location.reload();
});

// Leaving, or downloading the PDF, waits for the last keystrokes to be saved.
let leaving = false;
on("click", "a[href]:not([href^='#'])", async (link, event) => {
  leaving = "leavesUnsaved" in link.dataset;
  if (leaving || !outbox.isSending() || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await outbox.drained();
  if (!outbox.isSending()) link.click();
});
addEventListener("beforeunload", (event) => {
  commitNumber();
  if (outbox.hasUnsaved() && !leaving) event.preventDefault();
});

function commitNumber() {
  const control = document.activeElement;
  const waiting = control.matches("input[data-field]:not([type])") && !outbox.isPending(control);
  if (waiting && control.value !== fields.savedValueOf(control)) outbox.sendValue(control);
}

document.addEventListener("visibilitychange", () => {
  commitNumber();
  if (document.hidden) outbox.flush();
  else outbox.refresh();
});
addEventListener("online", outbox.flush);

function decorate() {
  markUnaffordable();
  filterSkills();
  redrawTip();
  outbox.prune();
  document.querySelectorAll("textarea").forEach(fields.fitHeight);
  document.title = `${document.getElementById("balance").dataset.title} · 6FACES`;
}

document.addEventListener("sheet:patched", decorate);
outbox.resume();
decorate();
