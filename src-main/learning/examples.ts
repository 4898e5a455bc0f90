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

/** Holds back the latest of each class. Neighbouring clicks are near copies, so a shuffled split would flatter. */
export function splitByTime<Item extends { classIndex: number }>(examples: Item[]): { earlier: Item[]; later: Item[] } {
  const heldBack = new Set(
    byClass(examples).flatMap((members) =>
      members.slice(members.length - Math.floor(HELD_BACK_SHARE * members.length)),
    ),
  );
  return { earlier: examples.filter((item) => !heldBack.has(item)), later: [...heldBack] };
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
