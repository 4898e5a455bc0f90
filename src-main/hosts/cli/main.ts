// The command line. Each command loads only what it needs, so that short ones stay quick.
import { Command, InvalidArgumentError, Option } from 'commander';
import { description, version } from '../../../package.json';
import { messageOf } from '../../../src-shared/input-error.ts';
import { CLASSIFIERS, DEFAULT_RECIPE, METHODS, type ClassifierName, type Method } from '../../../src-shared/recipe.ts';
import type { AssignOptions, DetectOptions } from './batch.ts';
import { defineExport } from './export-command.ts';
import type { OpenOptions } from './open.ts';
import { settingsIn, withSettings } from './setting-options.ts';

type Options<Known> = Known & Record<string, unknown>;

function complain(message: string): void {
  console.error(`clicktrain: ${message.trim().replace(/\s*\n\s*/g, ' ')}`);
}

function channelNumber(text: string): number {
  if (!/^[1-9]\d{0,4}$/.test(text)) throw new InvalidArgumentError('Channels are counted from 1.');
  return Number(text);
}

const program = new Command('clicktrain')
  .description(description)
  .version(version)
  .configureOutput({ outputError: (text) => complain(`${text.replace(/^error: /, '')} (see clicktrain --help)`) });

function audioCommand(name: string, summary: string): Command {
  return program
    .command(name)
    .description(summary)
    .argument('<audio...>', 'WAV or FLAC files, which follow one another in the order given')
    .requiredOption('--out <file>', 'the click table to write (CSV)')
    .option('--channel <n>', 'the channel to analyse, counted from 1', channelNumber, 1)
    .option('--project <file>', 'a project to create or add to, for review in the application');
}

program
  .command('open')
  .description('open the application')
  .argument('[file...]', 'a project, or the audio files of one recording')
  .option('--browser', 'use a web browser instead of the desktop window')
  .option('--no-window', 'only serve the application, and print its address')
  .action(async (files: string[], options: OpenOptions) => (await import('./open.ts')).open(files, options));

withSettings(
  audioCommand('assign', 'detect clicks, learn the labelled whales, and assign the rest'),
  'Preparation',
  'Features',
  'Classifier',
)
  .option('--labels <file>', 'a table with the columns time_s and whale')
  .option('--model <file>', 'assign with a saved model instead of training')
  .addOption(
    new Option(
      '--method <name>',
      `how to tell the whales apart, ${DEFAULT_RECIPE.method} unless the project says otherwise`,
    ).choices(METHODS),
  )
  .action(async (audio: string[], options: Options<AssignOptions & { method?: Method }>) => {
    const settings = { ...settingsIn(options), ...(options.method && { method: options.method }) };
    await (await import('./batch.ts')).assign(audio, options, settings);
  });

audioCommand('detect', 'write the click table without whales').action(async (audio: string[], options: DetectOptions) =>
  (await import('./batch.ts')).detect(audio, options),
);

const projectCommand = (name: string, summary: string) =>
  program.command(name).description(summary).argument('<project>', 'a .clicktrain file');

defineExport(projectCommand('export', "write a project's results"));

withSettings(
  projectCommand('compare', "train classifiers on a project's labels, and print each one's marks as JSON"),
  'Preparation',
  'Features',
  'Classifier',
)
  .addOption(new Option('--method <names...>', 'only these').choices(CLASSIFIERS))
  .action(async (project: string, options: Options<{ method?: ClassifierName[] }>) =>
    (await import('./project-commands.ts')).compare(project, options.method, settingsIn(options)),
  );

projectCommand('separability', 'print, as JSON, whether a plane separates two whales, and their least stable labels')
  .argument('<whale>')
  .argument('<other-whale>')
  .action(async (project: string, first: string, second: string) =>
    (await import('./project-commands.ts')).separability(project, [first, second]),
  );

withSettings(program.command('table'), 'Classifier')
  .description('train a classifier on any table of features, and print its errors as JSON')
  .argument('<train>', 'a table whose last column is the class')
  .option('--test <file>', 'a table of the same form to count errors on')
  .addOption(new Option('--method <name>', 'the classifier').choices(CLASSIFIERS).makeOptionMandatory())
  .action(async (train: string, options: Options<{ test?: string; method: ClassifierName }>) =>
    (await import('./table.ts')).table({ train, test: options.test }, options.method, settingsIn(options)),
  );

program
  .command('info')
  .description("print each file's format as a line of JSON")
  .argument('<audio...>', 'WAV or FLAC files')
  .action(async (audio: string[]) => (await import('./info.ts')).info(audio));

try {
  await program.parseAsync();
} catch (error) {
  complain(messageOf(error));
  process.exitCode = 1;
}
