// The page's search box hides whatever has a data-search that lacks one of its words.

const fold = (text) =>
  text.normalize("NFKD").toLowerCase().replaceAll("œ", "oe").replace(/[\p{M}.]/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];

export function applyFilter() {
  const words = fold(document.querySelector("[data-filter]").value);
  for (const item of document.querySelectorAll("[data-search]")) {
    item.toggleAttribute("hidden", !words.every((word) => item.dataset.search.includes(word)));
  }
}

document.addEventListener("input", ({ target }) => target.matches("[data-filter]") && applyFilter());
