// Peaks are pairs of numbers: the lowest and the highest sample in each bin.

/** Peaks for `columns` columns of a view, with no sound in them yet. */
export function emptyColumns(columns: number): Float32Array {
  return new Float32Array(2 * columns).fill(NaN);
}

/** Folds peaks into the columns that they touch. The first bin starts at column `start`, and each is `width` wide. */
export function foldPeaks(peaks: Float32Array, start: number, width: number, columns: Float32Array): void {
  const count = columns.length / 2;
  const lastBin = Math.min(peaks.length / 2, Math.ceil((count - start) / width));
  for (let bin = Math.max(0, Math.floor(-start / width)); bin < lastBin; bin++) {
    const left = start + bin * width;
    for (let column = Math.max(0, Math.floor(left)); column < Math.min(count, left + width); column++) {
      // Written so that an empty column's NaN gives way.
      if (!(columns[2 * column] <= peaks[2 * bin])) columns[2 * column] = peaks[2 * bin];
      if (!(columns[2 * column + 1] >= peaks[2 * bin + 1])) columns[2 * column + 1] = peaks[2 * bin + 1];
    }
  }
}
