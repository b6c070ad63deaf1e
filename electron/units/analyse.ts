import { scanPhp } from '../../shared/scanPhp.ts';
import type { Analysis, SyntaxProblem } from '../../shared/unit.ts';
import type { App } from '../api/app.ts';
import { ContentCache } from './contentCache.ts';

const verdicts = new ContentCache<SyntaxProblem | null>();

/** PHP itself judges the syntax, and the parser describes only code that PHP accepts. */
export async function analyse(php: App['php'], text: string): Promise<Analysis> {
  const known = verdicts.get(text);
  const syntax = known === undefined ? verdicts.set(text, await php.lint(text)) : known;
  return { syntax, outline: syntax ? scanPhp(text) : (await import('./php/outline.ts')).outlinePhp(text) };
}
