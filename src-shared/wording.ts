/** "1 click", "1,204 clicks". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  // Not Intl, which takes longer to load than a short recording takes to read.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? noun : plural}`;
}

/** "1:05", "1:05.250" or "2:01:05". */
export function clockTime(seconds: number, decimals = 0): string {
  const [whole, fraction] = seconds.toFixed(decimals).split('.');
  const [hours, minutes] = [Math.floor(Number(whole) / 3600), Math.floor(Number(whole) / 60) % 60];
  const padded = (value: number) => String(value).padStart(2, '0');
  const start = hours > 0 ? `${hours}:${padded(minutes)}` : String(minutes);
  return `${start}:${padded(Number(whole) % 60)}${decimals > 0 ? `.${fraction}` : ''}`;
}

export const withTrueMinus = (number: string): string => number.replace('-', '−');

export const decimal = (value: number, digits = 2): string => withTrueMinus(value.toFixed(digits));
