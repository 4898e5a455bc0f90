// The sources of the methods that a result used. Each is given as fully as it is known to this project.
import type { Recipe } from '../../../src-shared/recipe.ts';
import { bodyLength, LENGTH_FORMULAS } from './body-length.ts';
import type { WhaleResult } from './dive-results.ts';

export interface Citation {
  source: string;
  usedFor: string;
}

const WHALE_PAPER =
  'van der Schaar, Delory and André (2009). Classification of sperm whale clicks (Physeter macrocephalus) with ' +
  'Gaussian-kernel-based networks. Algorithms 2:1232-1247. doi:10.3390/a2031232';
const SONAR_PAPER = 'Torres-Moreno and Gordon. An optimal linear separator for the Sonar Signals Classification task';

const cited = (isUsed: boolean, source: string, usedFor: string): Citation[] => (isUsed ? [{ source, usedFor }] : []);

function classifierCitations({ method, denoise }: Recipe): Citation[] {
  const isPerceptron = method === 'minimerror' || method === 'monoplane';
  return [
    {
      source: WHALE_PAPER,
      usedFor: `preparing clicks${isPerceptron ? ' and their features' : ', their features and the classifier'}`,
    },
    { source: 'Saito and Coifman (1995)', usedFor: 'the local discriminant basis' },
    ...cited(denoise, 'Donoho (1995). IEEE Trans. Inf. Theory 41:613-627', 'soft-threshold denoising'),
    ...cited(isPerceptron, SONAR_PAPER, 'the classifier'),
    ...cited(method.endsWith('svm'), 'Fan, Chen and Lin (2005). JMLR 6:1889-1918', 'training support vector machines'),
  ];
}

export function citationsFor(recipe: Recipe | undefined, whales: WhaleResult[], isAudited: boolean): Citation[] {
  const formulas = new Set(whales.flatMap(({ pulse }) => (pulse ? [bodyLength(pulse.ms).formula] : [])));
  return [
    ...(recipe && recipe.method !== 'track' ? classifierCitations(recipe) : []),
    { source: 'Goold (1996); Teloni et al. (2007)', usedFor: 'the inter-pulse interval from averaged cepstra' },
    ...[...formulas].sort().map((formula) => ({
      source: formula.replace(/\d+/, '($&)'),
      usedFor: `body length in m = ${LENGTH_FORMULAS[formula].text}, with IPI in ms`,
    })),
    ...cited(isAudited, 'Clopper and Pearson (1934). Biometrika 26', "the audit's interval"),
  ];
}
