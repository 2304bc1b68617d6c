/** The address of the screen on show. It differs from the browser's while the next one loads. */
let shown = "";

/** For the router, as it shows a screen. */
export function adoptAddress() {
  shown = location.hash;
}

/**
 * Changes the address of the screen on show without visiting it, unless the visitor is leaving.
 * @param {string} hash
 */
export function rewriteAddress(hash) {
  if (location.hash !== shown) return;
  history.replaceState(null, "", hash);
  adoptAddress();
}
