// Checks what an assistant made of a post. The athlete carries the prompt and the answer by hand.

import wasm from "wodloop/translate/wodloop.wasm?url";

type Translator = typeof import("wodloop/translate/init");
type Span = { start: number; end: number };

/** What came of an answer. */
export interface Verdict {
  /** The workout in it, unless it has none that can run. */
  script: string | null;
  /** The amounts and movements that the answer has and the post does not. */
  added: string[];
  /** Where the post has something that the answer lacks. */
  leftOut: Span[];
  /** A prompt that asks for its faults to be mended, if it has any. */
  followUp: string | null;
}

export interface Assistant {
  prompt: string;
  check: (answer: string) => Verdict;
}

/** The check is a download of its own. This throws if that fails, or if `post` is too long. */
export async function assistantFor(post: string): Promise<Assistant> {
  const translator = await import("wodloop/translate/init");
  await translator.init(wasm);
  const prompt = new translator.Translation(post).prompt();
  return { prompt, check: (answer) => check(translator, post, answer) };
}

function check(translator: Translator, post: string, answer: string): Verdict {
  const { Translation, TranslationError, compare } = translator;
  try {
    const script = new Translation(post, { tries: 1 }).reply(answer);
    return { script, added: [], leftOut: [], followUp: null };
  } catch (error) {
    if (!(error instanceof TranslationError)) throw error;
    const script = error.draft;
    const { not_in_source = [], left_out = [] } = script === null ? {} : compare(script, post);
    const added = not_in_source.map(({ span }) => script?.slice(span.start, span.end) ?? "");
    const leftOut = left_out.map(({ span }) => span);
    return { script, added, leftOut, followUp: followUp(translator, post, answer) };
  }
}

function followUp({ Translation }: Translator, post: string, answer: string): string | null {
  const translation = new Translation(post);
  try {
    translation.reply(answer);
    return translation.prompt();
  } catch {
    // The assistant found no work in the post, and to ask again would be to ask it to invent some.
    return null;
  }
}
