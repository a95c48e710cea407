// The sheet's page: turns what the player does into edits for the outbox.

import { confirmed } from "./confirm.js";
import * as fields from "./fields.js";
import { applyFilter } from "./filter.js";
import "./navigation.js";
import { announceText } from "./notices.js";
import * as outbox from "./outbox.js";
import "./patch.js";
import "./printing.js";
import { settings } from "./server.js";
import "./suggestions.js";
import { markUnaffordable, redrawTip } from "./tips.js";

const LOOK_EVERY = 5000;

const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });

const editFrom = (element) => ({ op: element.dataset.op, ...fields.addressOf(element) });

on("input", "textarea", fields.fitHeight);
on("input", "[data-field]", (control) => fields.isTyped(control) && outbox.sendValue(control, { typing: true }));
on("change", "[data-field]", (control) => (fields.isTyped(control) ? outbox.flush() : outbox.sendValue(control)));

/** Point at a field that the server refused, if there is one. */
function showRefused() {
  const control = document.querySelector("[data-field][aria-invalid]");
  control?.scrollIntoView({ block: "center" });
  control?.focus({ preventScroll: true });
  return Boolean(control);
}
on("click", "#save-state", showRefused);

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
  const { op, preset } = button.dataset;
  if (op === "finish" && (await outbox.drained(), showRefused())) return;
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
  const detail = form.elements.value.value;
  if (!form.dataset.confirm || (await confirmed(form, event.submitter, detail))) sendForm(form, event.submitter);
});

function sendForm(form, button, options) {
  const input = form.elements.value;
  const edit = { ...editFrom(form), ...Object.fromEntries(new FormData(form, button)) };
  input.value = "";
  outbox.send(edit, input, options);
}

// Like any other field, a new line's name is kept without pressing anything. It waits a
// moment, so that the new row does not move what is being clicked.
const NEW_NAME = ".adder[data-op=add] input:not([aria-invalid])";
on("focusout", ".adder", (form, event) => {
  const typed = form.querySelector(NEW_NAME)?.value.trim();
  if (typed && document.hasFocus() && !form.contains(event.relatedTarget)) sendForm(form, null, { typing: true });
});
// Safari gives a button no focus, which would look like leaving the form.
on("mousedown", ".adder button", (button, event) => event.preventDefault());
on("input", ".adder input", fields.clearError);

on("click", "[data-keep]", (button) => {
  const control = button.closest(".field").querySelector("[data-field]");
  const theirs = button.closest("[data-choice]").querySelector("blockquote").textContent;
  fields.markSaved(control, theirs);
  outbox.dropRefused(control);
  control.focus();
  if (button.dataset.keep === "mine") outbox.sendValue(control, { typing: true });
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
async function afterSaving(event, proceed) {
  event.preventDefault();
  await outbox.drained();
  if (!outbox.isSending()) proceed();
}
on("click", "a[href]:not([href^='#'])", (link, event) => {
  leaving = "leavesUnsaved" in link.dataset;
  if (leaving || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (outbox.isSending()) afterSaving(event, () => link.click());
  else if (link.closest(".next-steps") && showRefused()) event.preventDefault();
});
on("submit", "form[method=post]", (form, event) => {
  if (outbox.isSending()) afterSaving(event, () => form.requestSubmit(event.submitter));
});
addEventListener("beforeunload", (event) => {
  const halfAdded = [...document.querySelectorAll(NEW_NAME)].some((input) => input.value.trim());
  if ((outbox.hasUnsaved() || halfAdded) && !leaving) event.preventDefault();
});

document.addEventListener("visibilitychange", () => (document.hidden ? outbox.flush() : outbox.refresh()));
setInterval(() => document.hidden || outbox.lookForChanges(), LOOK_EVERY);
addEventListener("online", outbox.flush);

function decorate() {
  markUnaffordable();
  applyFilter();
  redrawTip();
  outbox.prune();
  document.querySelectorAll("textarea").forEach(fields.fitHeight);
  document.title = `${document.getElementById("balance").dataset.title} · 6FACES`;
}

document.addEventListener("sheet:patched", decorate);
outbox.resume();
decorate();
