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

export function isAddress(text: string): boolean {
  return /^https?:\/\/\S+$/i.test(text.trim());
}

/** The workout in the fragment of `address`, if that is a link to one. */
export function linkIn(address: string): Link | null {
  const fragment = address.trim().split("#")[1] ?? "";
  const fields = new URLSearchParams(fragment);
  const [length, script] = [fields.get("n"), fields.get("w")];
  if (length === null) return script === null ? null : { kind: "unchecked", script };
  // A cut inside an escape leaves characters over, which may make up the length.
  const isWhole = script?.length === Number(length) && !/%.?$/.test(fragment);
  const isBroken = script?.endsWith("\ufffd") && !fragment.endsWith("%EF%BF%BD");
  return isWhole && !isBroken ? { kind: "whole", script } : { kind: "damaged" };
}
