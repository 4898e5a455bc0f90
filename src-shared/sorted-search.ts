/** The first index whose key is at least `value`, in items sorted by that key. */
export function firstAtLeast<Item>(items: ArrayLike<Item>, value: number, keyOf: (item: Item) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyOf(items[middle]) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The items whose key lies from `from` up to, but not including, `to`. */
export function between<Item>(items: readonly Item[], from: number, to: number, keyOf: (item: Item) => number): Item[] {
  return items.slice(firstAtLeast(items, from, keyOf), firstAtLeast(items, to, keyOf));
}

/** The item whose key is closest to `value`; undefined when there are no items. */
export function nearest<Item>(items: readonly Item[], value: number, keyOf: (item: Item) => number): Item | undefined {
  const index = firstAtLeast(items, value, keyOf);
  if (index === 0 || index === items.length) return items.at(index === 0 ? 0 : -1);
  return value - keyOf(items[index - 1]) <= keyOf(items[index]) - value ? items[index - 1] : items[index];
}
