/** If the focused control goes away, the keyboard carries on from the nearest thing that stays. */
export function keepingFocus(change) {
  const ancestors = [];
  for (let node = document.activeElement; node && node !== document.body; node = node.parentElement) ancestors.push(node);
  change();
  if (!ancestors.length || document.activeElement !== document.body) return;
  const survivor = ancestors.find((node) => node.isConnected);
  if (survivor.tabIndex < 0) survivor.tabIndex = -1;
  survivor.focus({ preventScroll: true });
}
