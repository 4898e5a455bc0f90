// Compiles the kernels into a module that any tool can import: node simd/compile.js
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { argv } from 'node:process';
import asc from 'assemblyscript/asc';

export const BINARY_MODULE = join(import.meta.dirname, '..', 'src-main', 'signal', 'simd-binary.ts');

export async function compiledModule() {
  let binary = new Uint8Array();
  const options = [
    '--outFile',
    'kernels.wasm',
    '--enable',
    'simd',
    '--runtime',
    'stub',
    '--initialMemory',
    '16',
    '-O3',
  ];
  const { error, stderr } = await asc.main(['kernels.ts', '--baseDir', import.meta.dirname, ...options], {
    writeFile: (_name, contents) => void (binary = contents),
  });
  if (error) throw new Error(stderr.toString());
  return `// Made from simd/kernels.ts by \`npm run simd\`.\nexport const SIMD_BINARY =\n  '${Buffer.from(binary).toString('base64')}';\n`;
}

if (argv[1] === import.meta.filename) writeFileSync(BINARY_MODULE, await compiledModule());
