// A link carries its workout in the fragment, which the browser sends to no server. The length
// comes first, so that it is still there when a chat app cuts the link short.

export type Link =
  | { kind: "whole"; script: string }
  /** A link of the first release has no length. */
  | { kind: "unchecked"; script: string }
  | { kind: "damaged" };

export function linkTo(script: string): string {
  const fields = new URLSearchParams({ n: String(script.length), w: script });
  // Chat apps take these for emphasis, or for the end of a sentence.
  const escaped = (sign: string): string => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  return new URL(`#${String(fields).replace(/[*_.-]/g, escaped)}`, location.href).href;
}

export function linkInAddress(): Link | null {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [length, script] = [fields.get("n"), fields.get("w")];
  if (length === null) return script === null ? null : { kind: "unchecked", script };
  // A cut inside an escape leaves characters over, which may make up the length.
  const isWhole = script?.length === Number(length) && !/%.?$/.test(location.hash);
  const isBroken = script?.endsWith("\ufffd") && !location.hash.endsWith("%EF%BF%BD");
  return isWhole && !isBroken ? { kind: "whole", script } : { kind: "damaged" };
}
