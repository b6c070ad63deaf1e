import { messageOf } from '../util/refusal.ts';
import { loadOrder, type Manifest, manifestNameOf, parseManifest } from './manifest.ts';
import type { Outline } from './outline.ts';

/** What PHP itself says against a piece of code. */
export type SyntaxProblem = { line: number; message: string };

export type Analysis = { outline: Outline; syntax: SyntaxProblem | null };

export type ManifestState = { manifest: Manifest; manifestProblem: string | null };

/** A module or library with its manifest, as Check and the editor know it. */
export type Unit = Analysis &
  ManifestState & {
    name: string;
    /** Why its code could not be read, such as its size. */
    readProblem: string | null;
    /** Its code is not UTF-8. PHP runs it all the same, so it is checked as far as it can be read. */
    hasOtherEncoding?: boolean;
  };

/** Units by file name. */
export type Units = ReadonlyMap<string, Unit>;

export function manifestStateOf(unit: string, text: string | null): ManifestState {
  try {
    return { manifest: parseManifest(text, manifestNameOf(unit)), manifestProblem: null };
  } catch (error) {
    return { manifest: parseManifest(null, unit), manifestProblem: messageOf(error) };
  }
}

export function publishedAliases({ manifest }: Pick<Unit, 'manifest'>): string[] {
  return manifest.parameters.split(/[\s,]+/).filter((alias) => alias !== '');
}

/** The names of everything that is loaded for a unit, itself last. Missing libraries are among them. */
export function loadedWith(name: string, units: Units): string[] {
  return loadOrder(name, (unit) => units.get(unit)?.manifest.includes ?? []);
}
