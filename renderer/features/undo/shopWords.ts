import * as words from '../../../shared/words/shopWords.ts';
import { currentLanguage } from '../../platform/defineMessages.ts';

/** In the window's language. A table or column that a stock store lacks goes by its own name. */
export function tableWord(table: string): string {
  return words.tableWord(table, currentLanguage()) ?? table;
}

export function columnWord(column: string, table?: string): string {
  return words.columnWord(column, currentLanguage(), table) ?? column;
}
