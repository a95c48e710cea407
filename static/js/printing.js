// A browser prints only the visible part of a field, so each gets a plain-text twin for the occasion.

const removeTwins = () => document.querySelectorAll(".as-text").forEach((twin) => twin.remove());
let opened = [];

addEventListener("beforeprint", () => {
  removeTwins();
  for (const control of document.querySelectorAll("[data-field]:not([type=radio], [type=checkbox])")) {
    const text = control.selectedOptions?.[0]?.textContent ?? control.value;
    control.after(Object.assign(document.createElement("span"), { className: "as-text", textContent: text }));
  }
  opened = [...document.querySelectorAll(".trait details:not([open])")];
  opened.forEach((details) => (details.open = true));
});

addEventListener("afterprint", () => {
  removeTwins();
  opened.forEach((details) => (details.open = false));
});
