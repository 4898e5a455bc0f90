/** One labelled pattern. Classes are numbered from 0, and lists of examples are in time order. */
export interface Example {
  values: Float32Array;
  classIndex: number;
}

export function byClass<Item extends { classIndex: number }>(examples: Item[]): Item[][] {
  const classes: Item[][] = [];
  for (const example of examples) (classes[example.classIndex] ??= []).push(example);
  return Array.from(classes, (members: Item[] | undefined) => members ?? []);
}

/** Every pair of class indices, the lower first. */
export function classPairs(classCount: number): [number, number][] {
  const pairs: [number, number][] = [];
  for (let first = 0; first < classCount; first++) {
    for (let second = first + 1; second < classCount; second++) pairs.push([first, second]);
  }
  return pairs;
}

const HELD_BACK_SHARE = 0.3;

/**
 * Holds back one stretch of each class, from its earliest at `place` 0 to its latest at 1.
 * Neighbouring clicks are near copies, so a shuffled split would flatter.
 */
export function holdBack<Item extends { classIndex: number }>(
  examples: Item[],
  place: number,
): { kept: Item[]; heldBack: Item[] } {
  const heldBack = new Set(
    byClass(examples).flatMap((members) => {
      const count = Math.floor(HELD_BACK_SHARE * members.length);
      const start = Math.round(place * (members.length - count));
      return members.slice(start, start + count);
    }),
  );
  return { kept: examples.filter((item) => !heldBack.has(item)), heldBack: [...heldBack] };
}

/** At most `most` of each class, spread evenly over it. */
export function thinned<Item extends { classIndex: number }>(examples: Item[], most: number): Item[] {
  return byClass(examples).flatMap((members) =>
    members.length <= most
      ? members
      : Array.from({ length: most }, (_, i) => members[Math.floor((i * members.length) / most)]),
  );
}

export function column(examples: Example[], index: number): number[] {
  return examples.map(({ values }) => values[index]);
}

export function withValues(examples: Example[], change: (values: Float32Array) => Float32Array): Example[] {
  return examples.map(({ values, classIndex }) => ({ values: change(values), classIndex }));
}
