import { scanPhp } from '../../../shared/units/scanPhp.ts';
import type { Analysis, SyntaxProblem } from '../../../shared/units/unit.ts';
import { ContentCache } from '../../base/contentCache.ts';
import type { PhpPool } from '../php/pool.ts';

const syntaxProblems = new ContentCache<SyntaxProblem | null>();

/** PHP itself judges the syntax, and the parser describes only code that PHP accepts. */
export async function analyse(php: PhpPool, text: string): Promise<Analysis> {
  const known = syntaxProblems.get(text);
  const syntax = known === undefined ? syntaxProblems.set(text, await php.lint(text)) : known;
  return { syntax, outline: syntax ? scanPhp(text) : (await import('./php/outline.ts')).outlinePhp(text) };
}
