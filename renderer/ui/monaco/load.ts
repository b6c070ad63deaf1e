import { currentLanguage } from '../../platform/defineMessages.ts';

/** Imports code that needs Monaco. Its own labels must be in place first; it ships them in Russian but not in Ukrainian. */
export async function withMonaco<Module>(importer: () => Promise<Module>): Promise<Module> {
  if (currentLanguage() === 'ru') await import('monaco-editor/nls/lang/ru');
  return importer();
}
