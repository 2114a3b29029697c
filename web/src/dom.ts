/** The page's element with this id. */
export function find<E extends HTMLElement = HTMLElement>(id: string): E {
  return document.getElementById(id) as E;
}

/** A new element. Strings become text nodes, so a workout's text can never become markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** Changes an element only if its text differs, so that a screen reader hears each change once. */
export function setText(id: string, text: string): void {
  if (find(id).textContent !== text) find(id).textContent = text;
}

export function notify(message: string): void {
  setText("notice", message);
  find("notice").hidden = message === "";
}

export function showPage(page: "editor" | "timer" | "results"): void {
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== page;
}

/** `3:42` */
export function minutes(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
