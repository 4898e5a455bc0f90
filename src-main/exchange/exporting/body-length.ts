/** Gordon measured whales of up to about 11 m, and Growcott larger males. */
const LONGEST_GORDON_IPI_MS = 4;

export const LENGTH_FORMULAS = {
  'Gordon 1991': {
    text: '4.833 + 1.453 IPI - 0.001 IPI^2',
    metresAt: (ipiMs: number) => 4.833 + 1.453 * ipiMs - 0.001 * ipiMs ** 2,
  },
  'Growcott 2011': { text: '1.258 IPI + 5.736', metresAt: (ipiMs: number) => 1.258 * ipiMs + 5.736 },
};

export function bodyLength(ipiMs: number): { metres: number; formula: keyof typeof LENGTH_FORMULAS } {
  const formula = ipiMs <= LONGEST_GORDON_IPI_MS ? 'Gordon 1991' : 'Growcott 2011';
  return { metres: LENGTH_FORMULAS[formula].metresAt(ipiMs), formula };
}
