import { currentLanguage } from '../../platform/defineMessages.ts';
import { LABELS } from './labels.ts';

const monacoGlobals = globalThis as { _VSCODE_NLS_MESSAGES?: (string | undefined)[] };

/** Imports code that needs Monaco. Its own labels must be in place first. */
export async function withMonaco<Module>(importer: () => Promise<Module>): Promise<Module> {
  const language = currentLanguage();
  if (language === 'ru') await import('monaco-editor/nls/lang/ru');
  monacoGlobals._VSCODE_NLS_MESSAGES ??= [];
  const texts = monacoGlobals._VSCODE_NLS_MESSAGES;
  for (const [number, label] of Object.entries(LABELS)) texts[Number(number)] = label[language];
  return importer();
}
