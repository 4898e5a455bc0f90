// The command line. Each command loads only what it needs, so that short ones stay quick.
import { Command, InvalidArgumentError, Option } from 'commander';
import { description, version } from '../../../package.json';
import { messageOf } from '../../../src-shared/input-error.ts';
import { DEFAULT_METHOD, METHODS } from '../../../src-shared/model.ts';
import type { AssignOptions, DetectOptions } from './batch.ts';
import type { OpenOptions } from './open.ts';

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

audioCommand('assign', 'detect clicks, learn the labelled whales, and assign the rest')
  .requiredOption('--labels <file>', 'a table with the columns time_s and whale')
  .addOption(new Option('--method <name>', 'how to tell the whales apart').choices(METHODS).default(DEFAULT_METHOD))
  .action(async (audio: string[], options: AssignOptions) => (await import('./batch.ts')).assign(audio, options));

audioCommand('detect', 'write the click table without whales').action(async (audio: string[], options: DetectOptions) =>
  (await import('./batch.ts')).detect(audio, options),
);

program
  .command('export')
  .description("write a project's results")
  .argument('<project>', 'a .clicktrain file')
  .addOption(new Option('--format <name>', 'what to write').choices(['clicks']).default('clicks'))
  .requiredOption('--out <file>', 'the file to write')
  .action(async (project: string, { out }: { out: string }) =>
    (await import('./export.ts')).exportProject(project, out),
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
