// What every page has: confirmations, copying a link, and a guard on unsent text.

import { confirmed } from "./confirm.js";

const approved = new WeakSet();

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.dataset.op || !form.dataset.confirm || approved.delete(form)) return;
  event.preventDefault();
  if (await confirmed(form, event.submitter)) {
    approved.add(form);
    form.requestSubmit(event.submitter);
  }
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard is only offered over HTTPS, and a home network has none.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = button.dataset.done;
});

// A long text in an ordinary form is not lost to a stray click.
const unsent = () => [...document.querySelectorAll("form[data-guarded] textarea")].some((t) => t.value !== t.defaultValue);
let submitting = false;
document.addEventListener("submit", ({ target }) => (submitting = "guarded" in target.dataset));
addEventListener("beforeunload", (event) => !submitting && unsent() && event.preventDefault());
