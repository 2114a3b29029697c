/** Says whether `text` is on the clipboard. Where it cannot be put there, it is shown to copy. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    prompt("Copy this:", text);
    return false;
  }
}

/** The text on the clipboard, or nothing if the browser keeps it from the page. */
export async function copied(): Promise<string> {
  try {
    return await navigator.clipboard.readText();
  } catch {
    return "";
  }
}
