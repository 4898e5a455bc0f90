// npm runs this before it packs Clicktrain, or installs it from a git URL.
import { buildIfNeeded } from './checkout.js';
import { suitableNode } from './node.js';

await buildIfNeeded(suitableNode());
