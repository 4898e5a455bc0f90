import {
  DOUBTFUL_BELOW,
  isStanding,
  labelledKind,
  type Click,
  type ClickKind,
  type Identity,
  type Label,
  type Prediction,
} from '../../src-shared/click.ts';

/** A click with everything that is known of it. */
export interface Mark extends Click {
  identity: Identity | undefined;
  standing: 'manual' | 'automatic' | 'doubtful' | 'unassigned';
  prediction: Prediction | undefined;
}

export function marksOf(clicks: Click[], labels: Label[], predictions: Prediction[]): Mark[] {
  const labelOf = new Map(labels.map(({ clickId, identity }) => [clickId, identity]));
  const predictionOf = new Map(predictions.map((prediction) => [prediction.clickId, prediction]));
  return clicks.map(({ id, onsetSample, kind: detected, echoOfSample, levelDb, snrDb }) => {
    const [label, made] = [labelOf.get(id), predictionOf.get(id)];
    const prediction = made && isStanding(made, label) ? made : undefined;
    const identity = label ?? prediction?.identity ?? undefined;
    const kind: ClickKind = labelledKind(detected, identity);
    let standing: Mark['standing'] = 'unassigned';
    if (label !== undefined) standing = 'manual';
    else if (prediction && (identity !== undefined || prediction.role === 'question'))
      standing = prediction.confidence < DOUBTFUL_BELOW ? 'doubtful' : 'automatic';
    // Spelt out, because spreading is several times slower and this runs on every edit.
    return { id, onsetSample, kind, echoOfSample, levelDb, snrDb, identity, standing, prediction };
  });
}

/** Whether stepping and dragging stop at a mark: they pass over echoes and noise that nobody has spoken for. */
export function isStop({ kind, standing }: Mark): boolean {
  return standing !== 'unassigned' || (kind !== 'echo' && kind !== 'noise');
}

/** Echoes and noise would bury the clicks, so they are shown only when there is room. */
export function uncluttered(marks: Mark[], room: number): Mark[] {
  return marks.length < room ? marks : marks.filter(isStop);
}

/** The marks whose labels differ from before. */
export function relabelled(before: Mark[], after: Mark[]): Mark[] {
  const labelOf = ({ standing, identity }: Mark) => (standing === 'manual' ? identity : undefined);
  const earlier = new Map(before.map((mark) => [mark.id, labelOf(mark)]));
  return after.filter((mark) => labelOf(mark) !== earlier.get(mark.id));
}

export type Tally = Record<Mark['standing'], number>;

export function tallies(marks: Mark[]): (identity: Identity) => Tally {
  const none = (): Tally => ({ manual: 0, automatic: 0, doubtful: 0, unassigned: 0 });
  const byIdentity = new Map<Identity | undefined, Tally>();
  for (const { identity, standing } of marks) {
    const tally = byIdentity.get(identity) ?? none();
    tally[standing]++;
    byIdentity.set(identity, tally);
  }
  return (identity) => byIdentity.get(identity) ?? none();
}
