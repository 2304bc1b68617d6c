import { toast } from "./notices.js";
import { t } from "./strings.js";

const OWNER_LINK = "#owner=";

/**
 * Has the server set the cookie that it knows this browser by. The owner's link carries its key in
 * the fragment, which reaches no log, and which is taken out of the address at once.
 */
export async function checkIn() {
  const key = location.hash.startsWith(OWNER_LINK) ? location.hash.slice(OWNER_LINK.length) : "";
  if (key) history.replaceState(null, "", "#/gomoku/library");
  // If the server has gone, the screens say so.
  const response = await fetch("visit", { method: "POST", body: key }).catch(() => null);
  if (key && !response?.ok) toast(t("owner.wrong"), "error");
  addEventListener("hashchange", () => location.hash.startsWith(OWNER_LINK) && location.reload());
}
