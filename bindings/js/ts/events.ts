import type { RunEvent } from "../generated/types.js";

/** Collects the events of one input. src/events.rs calls it. */
export class Events {
  readonly list: RunEvent[] = [];
  omitted = 0;

  add(event: RunEvent): void {
    this.list.push(event);
  }

  addStepStarted(at_ms: number, block_id: number, step: number): void {
    this.add({ at_ms, name: "step:started", block_id, step });
  }

  addBlockDone(at_ms: number, block_id: number): void {
    this.add({ at_ms, name: "block:complete", block_id, ended: "done" });
  }

  addRoundsChanged(at_ms: number, block_id: number, round: number, of?: number): void {
    this.add({ at_ms, name: "rounds:changed", block_id, round, total_rounds: of ?? null });
  }

  addTimerTick(at_ms: number, remaining_ms?: number): void {
    this.add({ at_ms, name: "timer:tick", remaining_ms: remaining_ms ?? null });
  }
}
