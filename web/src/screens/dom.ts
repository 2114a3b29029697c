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

export function button(
  className: string,
  action: () => void,
  ...children: (Node | string)[]
): HTMLButtonElement {
  return Object.assign(make("button", className, ...children), { type: "button", onclick: action });
}

/** Changes an element only if its text differs, so that a screen reader hears each change once. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Gives `parent` a button for each of `names`, of which the `picked` one is pressed. */
export function drawToggles(
  parent: HTMLElement,
  names: string[],
  picked: number,
  pick: (position: number) => void,
): void {
  list(
    parent,
    names,
    (name, position) => [name, position],
    (name) => ({ element: button("", () => {}, name) }),
  );
  for (const [position, toggle] of [...parent.querySelectorAll("button")].entries()) {
    toggle.ariaPressed = String(position === picked);
    toggle.onclick = () => pick(position);
  }
}

/** A labelled list of `values`, each shown in its `words`. */
export function picker(
  label: string,
  values: number[],
  first: number,
  words: (value: number) => string = String,
): HTMLElement {
  const options = values.map((it) => new Option(words(it), String(it), false, it === first));
  return make("label", "", label, make("select", "", ...options));
}

/** The values that the pickers in `parent` stand at. */
export function picked(parent: HTMLElement): number[] {
  return [...parent.querySelectorAll("select")].map(({ value }) => Number(value));
}

/** An element, and how to bring it up to date. */
export interface Row<Item> {
  element: HTMLElement;
  update?: (item: Item) => void;
}

const rowsOf = new WeakMap<HTMLElement, Map<string, Row<never>>>();

/** Gives `parent` a child for each item. One whose key stays keeps its element, and so its focus. */
export function list<Item>(
  parent: HTMLElement,
  items: Item[],
  keyOf: (item: Item, position: number) => unknown,
  build: (item: Item, position: number) => Row<Item>,
): void {
  const old = (rowsOf.get(parent) ?? new Map()) as Map<string, Row<Item>>;
  const rows = new Map<string, Row<Item>>();
  for (const [position, item] of items.entries()) {
    const key = JSON.stringify(keyOf(item, position));
    const row = old.get(key) ?? build(item, position);
    row.update?.(item);
    rows.set(key, row);
  }
  rowsOf.set(parent, rows);
  for (const [key, { element }] of old) if (!rows.has(key)) element.remove();
  let next = parent.firstElementChild;
  for (const { element } of rows.values()) {
    if (element === next) next = next.nextElementSibling;
    else parent.insertBefore(element, next);
  }
}

/** Whether `element` shows something other than `content`, which it is then taken to show. */
export function isStale(element: HTMLElement, content: unknown): boolean {
  const wasStale = !shown.has(element) || shown.get(element) !== content;
  shown.set(element, content);
  return wasStale;
}

const shown = new WeakMap<HTMLElement, unknown>();
