import { Option, type Command } from 'commander';
import { EXPORT_FORMATS, type ExportFormat } from '../../../src-shared/export-formats.ts';
import { CLASSIFIERS, type ClassifierName } from '../../../src-shared/recipe.ts';

interface ExportOptions {
  out: string;
  format: ExportFormat;
  method?: ClassifierName;
}

/** `command` already takes the project. */
export function defineExport(command: Command): void {
  command
    .addOption(new Option('--format <name>', 'what to write').choices(EXPORT_FORMATS).default('clicks'))
    .addOption(
      new Option('--method <name>', 'for a model: which classifier, if not the one that assigns').choices(CLASSIFIERS),
    )
    .requiredOption('--out <file>', 'the file to write')
    .action(async (path: string, { out, ...request }: ExportOptions) => {
      const [{ withProject }, { exportFile }] = await Promise.all([
        import('./with-project.ts'),
        import('../../operations/export.ts'),
      ]);
      console.error(await withProject(path, (project, job) => exportFile(project, { ...request, path: out }, job)));
    });
}
