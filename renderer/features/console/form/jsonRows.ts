import { attempt } from 'es-toolkit';
import { isExactObject, parseExact } from '../../../../shared/util/exactJson.ts';
import { messageOf } from '../../../../shared/util/refusal.ts';

/**
 * Rows written one a line, or as one JSON list, as the JSON text of a list. The rows keep their own text, and so
 * their digits. Throws a SyntaxError that names the line.
 */
export function jsonRows(text: string): { json: string; rows: number } {
  if (text.trimStart().startsWith('[')) return { json: text.trim(), rows: (parseExact(text) as unknown[]).length };
  const [, whole] = attempt(() => JSON.parse(text));
  if (isExactObject(whole)) return { json: `[${text.trim()}]`, rows: 1 };
  const rows = text.split(/\r\n|[\r\n]/).filter((line, index) => {
    if (line.trim() === '') return false;
    try {
      if (isExactObject(parseExact(line))) return true;
    } catch (error) {
      throw new SyntaxError(messageOf(error).replace(/line 1(?=, column \d+$)/, `line ${index + 1}`));
    }
    throw new SyntaxError(`Expected an object in { } at line ${index + 1}`);
  });
  return { json: `[${rows.join(',')}]`, rows: rows.length };
}
