// What a host in TypeScript may write. `npm test` only compiles this.
import { type Movement, type Program, parse, parseLoad, Runtime } from "wodloop";

const cleans: Movement = { name: "Cleans", reps: 5, load: parseLoad("60 kg") };
const byHand: Program = { statements: [{ work: { movements: [cleans] } }] };
Runtime.create(byHand, { division: "women" });

// @ts-expect-error: a program has no parts.
parse("5 Dips").program.parts;
