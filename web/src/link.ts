import { notify } from "./dom";

/** The workout in the address's fragment, which the browser sends to no server. */
export function takeLinkedScript(): string | null {
  const script = new URLSearchParams(location.hash.slice(1)).get("w");
  // Left in the address, it would replace later edits on a reload.
  if (script !== null) history.replaceState(null, "", location.pathname + location.search);
  return script;
}

export async function copyLink(script: string): Promise<void> {
  const link = new URL(`#${new URLSearchParams({ w: script })}`, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    notify("Link copied.");
    setTimeout(() => notify(""), 2500);
  } catch {
    prompt("Copy this link:", link);
  }
}
