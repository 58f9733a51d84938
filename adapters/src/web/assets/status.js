// What floats over the page: the notice of a change or a refusal, and the sign of long work.
// @ts-check

/** Quicker work needs no sign. */
const PATIENCE_MS = 600;

const toast = () => document.getElementById("toast");

export function dismissNotice() {
  toast()?.replaceChildren();
}

/** Gives the notice that the server drew a button that closes it. */
export function adoptNotice() {
  const close = Object.assign(document.createElement("button"), { className: "quiet", textContent: "×" });
  close.ariaLabel = "Dismiss";
  close.addEventListener("click", dismissNotice);
  toast()?.querySelector(".notice")?.append(close);
}

/** Shows the notice of a new page. Without one, the notice of the last change stays. @param {Document} fresh */
export function takeNotice(fresh) {
  const notice = fresh.querySelector("#toast .notice");
  if (notice) {
    toast()?.replaceChildren(notice);
    adoptNotice();
  } else if (toast()?.querySelector(".alert")) {
    dismissNotice();
  }
}

/** Moves the notice to the top of the window if it would cover what was pressed. @param {HTMLElement | null} pressed */
export function keepClear(pressed) {
  const notice = toast();
  if (!notice || !pressed?.closest("main")) return;
  notice.style.inset = "";
  const [covering, covered] = [notice, pressed].map((it) => it.getBoundingClientRect());
  if (covering.height > 0 && covered.bottom > covering.top) notice.style.inset = "0.75rem 1rem auto";
}

/** @param {string} text */
export function announce(text) {
  const notice = Object.assign(document.createElement("div"), { className: "notice" });
  notice.append(Object.assign(document.createElement("p"), { textContent: text }));
  toast()?.replaceChildren(notice);
  adoptNotice();
}

/** @param {string | Element} reason */
export function refuse(reason) {
  const notice = Object.assign(document.createElement("div"), { className: "notice" });
  const alert = { className: "alert", role: "alert", textContent: reason };
  notice.append(typeof reason === "string" ? Object.assign(document.createElement("p"), alert) : reason);
  toast()?.replaceChildren(notice);
  adoptNotice();
}

/** Shows that work goes on, and for how long it has, until the function that this returns is called. */
export function showWork(label = "Working") {
  const started = Date.now();
  const sign = Object.assign(document.createElement("div"), { id: "working", role: "status" });
  const seconds = Object.assign(document.createElement("span"), { ariaHidden: "true" });
  sign.append(document.createElement("progress"), `${label}…`, seconds);
  const ticking = setInterval(() => {
    seconds.textContent = `${Math.round((Date.now() - started) / 1000)} s`;
    if (!sign.isConnected) document.body.append(sign);
  }, PATIENCE_MS);
  return () => {
    clearInterval(ticking);
    sign.remove();
  };
}
