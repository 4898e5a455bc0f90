import type { ModelSize } from '../../src-shared/model.ts';
import type { Example } from './examples.ts';

export interface Decision {
  /** Null when the pattern is unclassifiable. */
  classIndex: number | null;
  /** The lead over the nearest rival, in the classifier's own units. */
  margin: number;
}

export type ParameterName = 'width' | 'cost' | 'nu';

/** A value that must be chosen before training. */
export interface Parameter {
  start: number;
  /** From the one that gives the smoothest classifier to the one that fits most closely. */
  candidates: number[];
  /** Throws if the user's own value cannot work on these examples. */
  check?(value: number): void;
}

/** A way of learning classes from standardised features. `Learnt` is plain data, so that it can be stored. */
export interface Classifier<Name extends ParameterName = ParameterName, Learnt = unknown> {
  parameters(examples: Example[]): Partial<Record<Name, Parameter>>;
  /** Work that does not depend on the parameters is done once, before the returned function. */
  trainer(examples: Example[], seed: number): (parameters: Record<Name, number>) => Learnt;
  decider(learnt: Learnt): (features: Float32Array) => Decision;
  sizeOf(learnt: Learnt): ModelSize;
}
