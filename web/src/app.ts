// Joins the state, the screens and the device.

import { unlock } from "./device/beeper";
import { uptime, watchUncounted } from "./device/clock";
import { watchFailures } from "./device/storage";
import { draw, setUpScreens } from "./screens";
import { readDay, recallScript } from "./state/day";
import { followOtherTabs } from "./state/editing";
import { arrive, UNSAVED } from "./state/navigation";
import { change, notify, state, watch } from "./state/store";
import { offerToCount, tick } from "./state/timing";

const FRAME_MS = 100;

export function start(): void {
  watch(draw);
  watchFailures(() => notify(UNSAVED));
  watchUncounted(offerToCount);
  addEventListener("click", dropStrayGesture, true);
  addEventListener("keydown", dropStrayGesture, true);
  addEventListener("storage", followOtherTabs);
  document.addEventListener("visibilitychange", tick);
  setInterval(tick, FRAME_MS);

  setUpScreens();
  const day = readDay(recallScript(), state.athlete.level);
  change({ day, isWriting: day.program === null });
  arrive();
  tick();
}

/** Stops a gesture that was meant for something that is no longer on the screen. */
function dropStrayGesture(event: MouseEvent | KeyboardEvent): void {
  unlock();
  // A bell may have rung since the last frame.
  tick();
  // Any other key presses by a click, or types.
  const isPress = event.type === "click" || (event as KeyboardEvent).key === " ";
  if (isPress && uptime() < state.deafUntil) {
    event.preventDefault();
    event.stopPropagation();
  }
}
