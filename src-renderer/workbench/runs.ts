import type { ClickInRun, Mark } from '../../src-shared/mark.ts';

/** So many clicks in a row of another whale mean that the run has changed hands; fewer are slips. */
const CHANGE_OF_WHALE = 3;

/** The indices of each run's clicks, in time order. */
export function indexRuns(clicks: ClickInRun[]): Map<number | null, number[]> {
  const runs = Map.groupBy(clicks.keys(), (index) => clicks[index].runId);
  runs.delete(null);
  return runs;
}

/** The part of a run around one of its clicks that is the same whale's, or nobody's. */
export function partAround(run: Mark[], mark: Mark): Mark[] {
  const fits = ({ identity }: Mark) => identity === undefined || identity === mark.identity;
  const at = run.findIndex(({ id }) => id === mark.id);
  const [first, last] = [-1, 1].map((direction) => {
    let end = at;
    for (let i = at; i in run && Math.abs(i - end) <= CHANGE_OF_WHALE; i += direction) if (fits(run[i])) end = i;
    return end;
  });
  return at < 0 ? [mark] : run.slice(first, last + 1).filter(fits);
}
