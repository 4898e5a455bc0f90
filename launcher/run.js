// Runs a development tool under a suitable Node, after installing the dependencies: run.js TOOL [ARGUMENT...]
import { installIfNeeded, toolFolder } from './checkout.js';
import { runWith, suitableNode } from './node.js';

const node = suitableNode();
await installIfNeeded(node);
process.exitCode = await runWith(node, process.argv.slice(2), { folders: [toolFolder] });
