import type { Identity } from './click.ts';

export const METHODS = ['c-svm'] as const;
export type Method = (typeof METHODS)[number];
export const DEFAULT_METHOD: Method = 'c-svm';

/** How a click's audio becomes a shape that can be compared (van der Schaar et al. 2009, section 2.2). */
export interface Preparation {
  highPassHz: number;
  bandTopHz: number;
  lowPassHz: number;
  /** The stretch that is kept begins this long before the onset. */
  leadMs: number;
  windowMs: number;
  /** How far the matched filter may move a click. */
  alignmentMs: number;
}

export interface FeatureChoice {
  /** How many times the wavelet packets are split: the paper's level 5 is 4. */
  filterings: number;
  featureCount: number;
  /** Beyond the paper, a coefficient may count by its size alone: drift flips its sign long before it changes its size. */
  allowUnsigned: boolean;
}

/** Everything that decides a model, apart from the labels. */
export interface Recipe {
  method: Method;
  seed: number;
  preparation: Preparation;
  features: FeatureChoice;
}

export function defaultRecipe(method: Method = DEFAULT_METHOD): Recipe {
  return {
    method,
    seed: 1,
    preparation: { highPassHz: 100, bandTopHz: 20_000, lowPassHz: 2000, leadMs: 1, windowMs: 10.7, alignmentMs: 0.5 },
    features: { filterings: 4, featureCount: 15, allowUnsigned: true },
  };
}

/** A model's marks on each class's latest labels, after training on its earlier ones only. */
export interface Validation {
  /** `confusion[truth][answer]`; the last column counts the unclassifiable. */
  confusion: number[][];
}

export interface ModelSummary {
  recipe: Recipe;
  classes: Identity[];
  /** Null when there were too few labels to hold any back. */
  validation: Validation | null;
}

export function validationScore({ confusion }: Validation): { right: number; tested: number } {
  return {
    right: confusion.reduce((total, row, truth) => total + row[truth], 0),
    tested: confusion.flat().reduce((total, count) => total + count, 0),
  };
}
