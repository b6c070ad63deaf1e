import type { SourcePlace } from '../../../shared/call/outcome.ts';
import type { Basis } from './outdated.ts';

const MOST_EXITS = 10;
/** Comments and strings are matched only to be passed over. */
const EXIT = /\/\*.*?\*\/|(?:\/\/|#)[^\n]*|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|(?<![\w$]|->|::)(exit|die)\b/gis;

/** PHP does not tell where it left, so these are all the places where it could have, the module's own first. */
function exitsIn(code: Basis['code']): SourcePlace[] {
  return Object.entries(code)
    .toReversed()
    .flatMap(([file, text]) =>
      text && file.endsWith('.php')
        ? [...text.matchAll(EXIT)]
            .filter(([, word]) => word)
            .slice(0, MOST_EXITS)
            .map(({ index }) => ({ file, line: text.slice(0, index).split('\n').length }))
        : [],
    );
}

/** The lines that a crash's text points to. */
export function crashPlaces(text: string, code: Basis['code']): SourcePlace[] {
  if (text.includes('called exit or die')) return exitsIn(code);
  const [, file, line] = [...text.matchAll(/ in units\/(\S+\.php):(\d+)/g)].at(-1) ?? [];
  return file ? [{ file, line: Number(line) }] : [];
}
