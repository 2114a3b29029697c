/** Says `words` in the place of any that are still being said. */
export function say(words: string): void {
  if (!("speechSynthesis" in window)) return;
  const voices = speechSynthesis.getVoices();
  // A voice that is not on this device would send the workout to a server.
  const own = voices.filter((it) => it.localService && it.lang.startsWith("en"));
  if (own.length === 0 && voices.length > 0) return;
  const voice = own.find((it) => it.default) ?? own[0] ?? null;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: "en", voice }));
}
