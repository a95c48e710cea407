// What every page has: asking before something that cannot be undone.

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
