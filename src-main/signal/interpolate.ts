/**
 * Fills `into` from `signal` at positions `start`, `start + step` and so on, by cubic (Catmull-Rom) interpolation.
 * The signal must already be well below half of both rates. Beyond its ends it counts as zero.
 */
export function interpolate(signal: Float32Array, start: number, step: number, into: Float32Array): Float32Array {
  const at = (index: number) => (index >= 0 && index < signal.length ? signal[index] : 0);
  for (let i = 0; i < into.length; i++) {
    const position = start + i * step;
    const index = Math.floor(position);
    const t = position - index;
    const a = at(index - 1);
    const b = at(index);
    const c = at(index + 1);
    const d = at(index + 2);
    into[i] = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
  }
  return into;
}
