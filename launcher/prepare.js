// npm runs this before it packs Clicktrain, or installs it from a git URL.
import { copyFileSync, existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildIfNeeded, install } from './checkout.js';
import { suitableNode } from './node.js';

/**
 * Asked to install a git URL globally, npm replaces the half-made installation with a link to its temporary clone by
 * mistake, unpacks the package through that link, and deletes the clone. This puts the installation back first.
 * @param {string} node
 */
async function mendGlobalInstall(node) {
  const {
    npm_config_global: isGlobal,
    npm_config_global_prefix: prefix = '',
    _PACOTE_NO_PREPARE_: isLinking,
  } = process.env;
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'clicktrain');
  const clone = realpathSync('.');
  if (isGlobal !== 'true' || isLinking || !basename(clone).startsWith('git-clone')) return;
  if (!existsSync(place) || realpathSync(place) !== clone) return;
  unlinkSync(place);
  mkdirSync(place);
  for (const name of ['package.json', 'package-lock.json']) copyFileSync(name, join(place, name));
  await install(node, '--omit=dev', `--prefix=${place}`);
}

const node = suitableNode();
await buildIfNeeded(node);
await mendGlobalInstall(node);
