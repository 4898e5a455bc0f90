#!/usr/bin/env node
import module from 'node:module';
import { pathToFileURL } from 'node:url';
import { buildIfNeeded, builtCli } from './checkout.js';
import { runWith, suitableNode } from './node.js';

const node = suitableNode();
if (node === process.execPath) {
  await buildIfNeeded(node);
  module.enableCompileCache();
  await import(pathToFileURL(builtCli).href);
} else {
  process.exitCode = await runWith(node, [node, ...process.argv.slice(1)]);
}
