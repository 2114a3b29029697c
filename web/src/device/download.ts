/** Hands `file` to the browser to save. */
export function download(file: File): void {
  const link = document.createElement("a");
  [link.href, link.download] = [URL.createObjectURL(file), file.name];
  link.click();
  URL.revokeObjectURL(link.href);
}
