import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  BANDS_HZ,
  DEFAULT_RECIPE,
  SETTING_NAMES,
  SETTINGS,
  type Recipe,
  type Setting,
} from '../../../src-shared/recipe.ts';

/** Only those that were given. They are checked against the recipe that they change. */
export type SettingOptions = Partial<Recipe>;

function parseValue(text: string): unknown {
  const words: Record<string, unknown> = { on: true, off: false, auto: null };
  if (Object.hasOwn(words, text.toLowerCase())) return words[text.toLowerCase()];
  if (text.trim() === '' || Number.isNaN(Number(text)))
    throw new InvalidArgumentError('Give a number such as 1.5, or on, off or auto.');
  return Number(text);
}

/** Adds an option for each setting in the groups: `lowPassHz` becomes `--low-pass-hz`. */
export function withSettings(command: Command, ...groups: Setting['group'][]): Command {
  for (const name of SETTING_NAMES.filter((setting) => groups.includes(SETTINGS[setting].group))) {
    const { title, group, range } = SETTINGS[name];
    const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)} <${range ? 'n' : 'on|off'}>`;
    const usual = range ? (DEFAULT_RECIPE[name] ?? 'auto') : DEFAULT_RECIPE[name] ? 'on' : 'off';
    const option = new Option(flag, `${title} (default: ${String(usual)})`).helpGroup(`${group}:`);
    // Boxed, since commander would take a null for no value.
    command.addOption(option.argParser((text) => ({ value: parseValue(text) })));
  }
  if (groups.includes('Preparation')) {
    const band = new Option('--band <name>', 'choose features from below 2 kHz, or from the full band');
    command.addOption(band.choices(Object.keys(BANDS_HZ)).conflicts('lowPassHz').helpGroup('Preparation:'));
  }
  return command;
}

export function settingsIn(options: Record<string, unknown>): SettingOptions {
  const given = SETTING_NAMES.flatMap((name) =>
    options[name] ? [[name, (options[name] as { value: unknown }).value]] : [],
  );
  const band = options.band ? { lowPassHz: BANDS_HZ[options.band as keyof typeof BANDS_HZ] } : {};
  return { ...(Object.fromEntries(given) as SettingOptions), ...band };
}
