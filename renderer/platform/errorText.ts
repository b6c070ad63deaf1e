import { wordingOf } from '../../shared/util/refusal.ts';
import { currentLanguage } from './defineMessages.ts';

/** Any failure in the window's language. */
export function errorText(error: unknown): string {
  return wordingOf(error)[currentLanguage()];
}
