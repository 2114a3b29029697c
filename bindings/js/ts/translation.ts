// `wodloop/translate`, which has a language model write a script for a text, and checks it against that text.

import type { Comparison, Diagnostic } from "../generated/types.js";
import type * as glue from "../translate/generated/wodloop.js";
import { string, whole } from "./checks.js";
import { ParseError } from "./errors.js";
import { pack } from "./incoming.js";
import { wasm } from "./wasm.js";

export type { Comparison, Diagnostic };
export { ParseError };

/** No reply of a language model passed the check. */
export class TranslationError extends Error {
  override readonly name: string = "TranslationError";

  /**
   * @param faults What is wrong with the reply that came nearest.
   * @param draft That reply's script, if it can run. Have a person mend it.
   */
  constructor(
    message: string,
    readonly faults: string[],
    readonly draft: string | null,
  ) {
    super(message);
  }
}

/** The raw exports of the engine that this entry has loaded. */
function engine(): typeof glue {
  return wasm() as unknown as typeof glue;
}

function unlessErrors<T>(outcome: unknown): T {
  const [value, errors] = outcome as [T, Diagnostic[] | null];
  if (errors !== null) throw new ParseError(errors);
  return value;
}

/** How `script` differs from the `text` that it was made from. Throws a {@link ParseError}. */
export function compare(script: string, text: string): Comparison {
  const [own, source] = [string(script, "the script"), string(text, "the text")];
  return unlessErrors(engine().compare(own, source));
}

/** The loop of prompts and replies. It calls no model, and needs no freeing. */
export class Translation {
  readonly #text: string;
  readonly #tries: number;
  readonly #replies: string[] = [];
  #prompt: string = "";

  /** Throws a {@link ParseError} if `text` is longer than 64 KiB. */
  constructor(text: string, { tries = 3 }: { tries?: number } = {}) {
    [this.#text, this.#tries] = [string(text, "the text"), whole(tries, "tries")];
    this.#advance();
  }

  /** What to send to the model next. Each prompt stands alone. */
  prompt(): string {
    return this.#prompt;
  }

  /**
   * Takes the model's reply, and gives the script once it passes the check. Until then it gives
   * null, and the next prompt lists the faults. After the last try it throws a {@link TranslationError}.
   */
  reply(reply: string): string | null {
    this.#replies.push(string(reply, "the reply"));
    return this.#advance();
  }

  #advance(): string | null {
    type State = [string, string | null, [string, string[], string | null] | null];
    const outcome = engine().translate(this.#text, this.#tries, pack(this.#replies));
    const [prompt, script, failure] = unlessErrors<State>(outcome);
    if (failure !== null) throw new TranslationError(...failure);
    this.#prompt = prompt;
    return script;
  }
}

/** Runs a {@link Translation} to its end. `ask` sends a prompt to a model, and gives its reply. */
export async function translate(
  text: string,
  ask: (prompt: string) => string | Promise<string>,
  settings: { tries?: number } = {},
): Promise<string> {
  const translation = new Translation(text, settings);
  for (;;) {
    const script = translation.reply(await ask(translation.prompt()));
    if (script !== null) return script;
  }
}
