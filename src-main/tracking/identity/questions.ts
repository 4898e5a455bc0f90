// Orders doubts by how many clicks an answer would settle. Segments that stand or fall together are one doubt.

/** In clicks. A doubt worth less than this is not worth a person's time. */
const LEAST_WORTH = 0.4;
const MOST_CANDIDATES = 120;

export interface Doubt {
  segment: number;
  clicks: number;
  /** Who the segment is in each sampled solution. */
  answers: number[];
}

/** The clicks that the best guess gets wrong, added over some of the solutions. */
function mistakes({ clicks, answers }: Doubt, solutions: number[]): number {
  let most = 0;
  const counts = new Map<number, number>();
  for (const solution of solutions) {
    const count = (counts.get(answers[solution]) ?? 0) + 1;
    counts.set(answers[solution], count);
    most = Math.max(most, count);
  }
  return clicks * (solutions.length - most);
}

/** Segments to ask about, the most useful first, with the clicks that each is expected to put right. */
export function chooseQuestions(all: Doubt[]): { segment: number; worth: number }[] {
  const solutions = all.at(0)?.answers.map((_, solution) => solution) ?? [];
  const ownWorth = (doubt: Doubt) => mistakes(doubt, solutions) / solutions.length;
  let open = all
    .filter((doubt) => ownWorth(doubt) > 0)
    .sort((a, b) => ownWorth(b) - ownWorth(a))
    .slice(0, MOST_CANDIDATES);
  const partsBy = ({ answers }: Doubt) => [...Map.groupBy(solutions, (solution) => answers[solution]).values()];
  // How much of each doubt would be left after each answer.
  const left = new Map(
    open.map((asked) => {
      const parts = partsBy(asked);
      return [
        asked,
        new Map(
          open.map((doubt) => [
            doubt,
            parts.reduce((total, part) => total + mistakes(doubt, part), 0) / solutions.length,
          ]),
        ),
      ];
    }),
  );
  const remaining = new Map(open.map((doubt) => [doubt, ownWorth(doubt)]));
  const gainOf = (asked: Doubt, doubt: Doubt) =>
    Math.max(0, (remaining.get(doubt) ?? 0) - (left.get(asked)?.get(doubt) ?? 0));

  const questions: { segment: number; worth: number }[] = [];
  while (open.length > 0) {
    const worths = open.map((asked) => open.reduce((total, doubt) => total + gainOf(asked, doubt), 0));
    const worth = Math.max(...worths);
    if (worth < LEAST_WORTH) break;
    const asked = open[worths.indexOf(worth)];
    questions.push({ segment: asked.segment, worth });
    for (const doubt of open) remaining.set(doubt, (remaining.get(doubt) ?? 0) - gainOf(asked, doubt));
    // A doubt that this answer mostly settles gets no question of its own.
    open = open.filter((doubt) => (remaining.get(doubt) ?? 0) > 0.3 * ownWorth(doubt));
  }
  return questions;
}
