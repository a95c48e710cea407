// Finding one's way on a long page: the current tab, and the skill filter.

const fold = (text) =>
  text.normalize("NFKD").toLowerCase().replaceAll("œ", "oe").replace(/[\p{M}.]/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];

export function filterSkills() {
  const words = fold(document.getElementById("skill-filter").value);
  for (const row of document.querySelectorAll("[data-search]")) {
    row.hidden = !words.every((word) => row.dataset.search.includes(word));
  }
}

function markCurrentTab() {
  const tabs = [...document.querySelectorAll(".tabs a")].filter((tab) => tab.offsetParent);
  const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  const reached = (tab) => atEnd || document.querySelector(tab.hash).getBoundingClientRect().top < 110;
  const current = tabs.findLast(reached) ?? tabs[0];
  for (const tab of tabs) tab.ariaCurrent = tab === current ? "location" : null;
}

document.addEventListener("input", ({ target }) => target.id === "skill-filter" && filterSkills());
addEventListener("scroll", markCurrentTab, { passive: true });
markCurrentTab();
