import type { ExportFormat } from '../../src-shared/export-formats.ts';
import type { FilePurpose } from '../../src-shared/file-choices.ts';
import type { ClassifierName } from '../../src-shared/recipe.ts';
import { api, bodyOf } from './api.ts';
import { session, type StateRequest } from './session.svelte.ts';

/** Asks the user for files: in a native dialog where there is one, otherwise through `FilePicker`. */
class FilePrompt {
  pending = $state.raw<{ purpose: FilePurpose; answer: (paths: string[]) => void }>();

  /** Resolves to no paths if the user cancels. */
  async ask(purpose: FilePurpose): Promise<string[]> {
    try {
      if (session.state?.hasNativeDialogs) return await bodyOf(api.files.choose.$post({ json: { purpose } }));
      return await new Promise<string[]>((answer) => (this.pending = { purpose, answer }));
    } catch (error) {
      session.complain(error);
      return [];
    } finally {
      this.pending = undefined;
    }
  }

  async choose(purpose: FilePurpose, use: (paths: string[]) => StateRequest): Promise<void> {
    const paths = await this.ask(purpose);
    if (paths.length > 0) await session.send(() => use(paths));
  }

  export(format: ExportFormat, method?: ClassifierName): Promise<void> {
    return this.choose(format, ([path]) => api.export.$post({ json: { format, path, method } }));
  }
}

export const filePrompt = new FilePrompt();
