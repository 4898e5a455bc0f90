import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

const fromRoot = (path: string) => `${import.meta.dirname}/${path}`;

const license = { fileName: 'licences.md' };

export default defineConfig({
  root: fromRoot('src-renderer'),
  base: './',
  plugins: [svelte({ configFile: false })],
  // The interface is built first, so the launcher can take the main process's files to mean a finished build.
  builder: {},
  environments: {
    client: {
      build: { outDir: fromRoot('dist/renderer'), emptyOutDir: true, assetsDir: '', assetsInlineLimit: 0, license },
    },
    ssr: {
      // These load files of their own at run time.
      resolve: { noExternal: true, external: ['@resvg/resvg-wasm', 'better-sqlite3', 'electron', 'open', 'piscina'] },
      build: {
        outDir: fromRoot('dist/main'),
        emptyOutDir: true,
        target: 'node22',
        license,
        rolldownOptions: {
          input: {
            cli: fromRoot('src-main/hosts/cli/main.ts'),
            desktop: fromRoot('src-main/hosts/desktop/main.ts'),
            worker: fromRoot('src-main/jobs/worker.ts'),
          },
          output: { entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' },
        },
      },
    },
  },
});
