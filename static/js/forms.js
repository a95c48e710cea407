// What is typed in an ordinary form is not lost to a stray click, a lost connection or a lost login.

import { csrfToken } from "./csrf.js";

const TIMEOUT = 15_000;

const dialog = document.getElementById("unsent");
const checked = new WeakSet();
let checking = false;
let submitting = false;

const isTyped = (field) => field.matches("textarea, input[type=text]") && field.value !== field.defaultValue;

/** Why a form would not get through just now, if it would not. */
async function obstacle() {
  const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(TIMEOUT) };
  try {
    const reply = await fetch(dialog.dataset.ask, options);
    if (reply.status >= 500) return "network";
    return (await reply.text()) === dialog.dataset.user ? null : "access";
  } catch {
    return "network";
  }
}

// On the window, so that confirmations and the sheet's own checks have come first.
addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (!dialog || checked.delete(form) || ![...form.elements].some(isTyped)) {
    submitting = "guarded" in form.dataset;
    return;
  }
  event.preventDefault();
  if (checking) return;
  checking = true;
  const cause = await obstacle();
  checking = false;
  if (cause) {
    dialog.querySelectorAll("[data-cause]").forEach((part) => (part.hidden = part.dataset.cause !== cause));
    return dialog.showModal();
  }
  form.elements.csrfmiddlewaretoken.value = csrfToken();
  checked.add(form);
  form.requestSubmit(submitter);
});

addEventListener("beforeunload", (event) => {
  const unsent = [...document.querySelectorAll("form[data-guarded] textarea")].some(isTyped);
  if (unsent && !submitting) event.preventDefault();
});
