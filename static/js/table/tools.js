// The dialog in which a tool asks its questions, previews its outcome and shows its result.

import { morph, send } from "./connection.js";
import { catchUp } from "./following.js";

const TYPING_PAUSE = 250;
// The second tap of a double tap would land on whatever the first has brought up.
const DOUBLE_TAP = 450;

const dialog = document.getElementById("tool");
const trouble = document.getElementById("tool-trouble");
const body = () => document.getElementById("tool-body");
const form = () => document.getElementById("tool-form");

let edits = 0;
let previewTimer;
let acting = false;
let actedAt = -Infinity;
// What was sent and never answered keeps its key, so that sending it again cannot count twice.
let unanswered = {};

const newKey = () => [...crypto.getRandomValues(new Uint8Array(12))].map((n) => n.toString(16).padStart(2, "0")).join("");
const answered = (status) => [200, 204, 422].includes(status);

function show(content) {
  const refused = form() && form().dataset.url === content.querySelector("form")?.dataset.url && !content.querySelector("#result");
  if (dialog.open && refused) morph(body(), content);
  else body().replaceWith(content);
  if (!dialog.open) dialog.showModal();
  const wrong = dialog.querySelector(".field-error");
  if (wrong) wrong.scrollIntoView({ block: "center" });
  else if (!refused) {
    dialog.scrollTop = 0;
    document.getElementById("tool-title").focus();
  }
}

function report(status) {
  trouble.hidden = answered(status);
  trouble.querySelectorAll("[data-cause]").forEach((part) => (part.hidden = (part.dataset.cause === "access") !== (status === 403)));
  if (answered(status) || dialog.open) return;
  body().replaceChildren();
  dialog.showModal();
}

export async function open(url) {
  edits++;
  report(await send("GET", url, () => ({}), show));
}

function preview() {
  const [asked, current] = [edits, form()];
  if (!current) return;
  const values = () => {
    const data = new FormData(current);
    data.set("preview", "");
    return data;
  };
  // A reply to older answers would put them back.
  send("POST", current.dataset.url, values, (content) => asked === edits && dialog.open && morph(body(), content));
}

async function act(url, data) {
  clearTimeout(previewTimer);
  edits++;
  acting = true;
  const key = unanswered.url === url ? unanswered.key : newKey();
  data.set("key", key);
  const status = await send("POST", url, () => data, show);
  unanswered = answered(status) ? {} : { url, key };
  acting = false;
  if (status === 204) dialog.close();
  report(status);
  catchUp();
}

const isEcho = (event) => acting || (event.detail > 0 && event.timeStamp - actedAt < DOUBLE_TAP);

function changed(delay) {
  edits++;
  clearTimeout(previewTimer);
  previewTimer = setTimeout(preview, delay);
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  const next = (parseInt(input.value.replace("−", "-"), 10) || 0) + Number(button.dataset.step);
  input.value = Math.min(Math.max(next, input.dataset.low), input.dataset.high);
  changed(0);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-tool], [data-close], [data-step], [data-choose], #tool-submit");
  if (!button) return;
  const { tool, choose } = button.dataset;
  if ("step" in button.dataset) return step(button);
  if (choose) {
    button.closest(".question").querySelector("select").value = choose;
    return changed(0);
  }
  if (isEcho(event) && !("repeats" in button.dataset)) return event.preventDefault();
  if (button.id === "tool-submit") actedAt = event.timeStamp;
  else if (!tool) dialog.close();
  else if ("direct" in button.dataset) {
    actedAt = event.timeStamp;
    act(tool, new FormData());
  } else open(tool);
});

dialog.addEventListener("input", ({ target }) => changed(target.matches("textarea, input:not([type])") ? TYPING_PAUSE : 0));
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!acting) act(event.target.dataset.url, new FormData(event.target));
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  edits++;
  trouble.hidden = true;
  body().replaceChildren();
});
// A tap beside the dialog closes it, unless it holds answers.
dialog.addEventListener("click", (event) => event.target === dialog && !form() && !isEcho(event) && dialog.close());
dialog.addEventListener("focusin", ({ target }) => target.matches(".stepper input") && target.select());
