// Keeps what was pressed under the pointer, so that a second click cannot land on something else.
//
// If the page above it grows or shrinks, the window scrolls by as much. If its row is removed, the
// row stays as a ghost, whose buttons do nothing, until the user turns to something else.
// @ts-check

const ROW = "li, tr, .face";

/** @param {Element} element */
export const isGhost = (element) => element.closest("[data-ghost]") !== null;

/**
 * @param {HTMLElement | null} pressed
 * @param {(stays: (node: Node) => boolean) => void} change
 */
export function holdSteady(pressed, change) {
  const anchor = pressed?.closest("main") ? pressed : null;
  const top = anchor?.getBoundingClientRect().top ?? 0;
  const row = anchor instanceof HTMLButtonElement ? anchor.closest(ROW) : null;
  change((node) => {
    if (!row || !(node instanceof HTMLElement)) return false;
    const stays = node.contains(row) || (isGhost(node) && node.parentElement === row.parentElement);
    if (stays) node.dataset.ghost = "";
    return stays;
  });
  const main = document.getElementById("main");
  if (!main) return;
  main.style.marginBlock = "";
  if (!anchor?.isConnected || !anchor.checkVisibility()) return;
  const drift = () => anchor.getBoundingClientRect().top - top;
  scrollBy(0, drift());
  if (!row || Math.abs(drift()) < 1) return;
  // The window is at an end, so the page is given room to make up the rest.
  if (drift() < 0) main.style.marginTop = `${-drift()}px`;
  else main.style.marginBottom = `${drift() + Math.max(0, innerHeight - document.body.offsetHeight)}px`;
  scrollBy(0, drift());
}
