import { isRecord } from '../registry/fields.ts';
import { messageOf, Refusal } from '../util/refusal.ts';

/** What Toolroom reads of `units/<name>.json`. */
export type Manifest = {
  description: string;
  /** For a library, the alias that it publishes. */
  parameters: string;
  /** File names of the libraries that are switched on. */
  includes: string[];
};

export function manifestNameOf(unit: string): string {
  return unit.replace(/\.php$/i, '.json');
}

/** The module that a file of `units/` belongs to. A module's own name stays as it is. */
export function moduleNameOf(file: string): string {
  return file.replace(/\.json$/, '.php');
}

export function isLibrary(unit: string): boolean {
  const words = unit
    .replace(/\.php$/i, '')
    .toLowerCase()
    .split('_');
  return words.length === 1 || words[1] === 'inc' || words[1] === 'include';
}

/** The manifest's own object, with every key. A missing or blank file is an empty one. */
export function manifestObject(text: string | null, name: string): Record<string, unknown> {
  if (!text?.trim()) return {};
  try {
    const value: unknown = JSON.parse(text.trim());
    if (isRecord(value)) return value;
    throw new Error('it holds no object');
  } catch (error) {
    throw new Refusal('invalid', {
      en: `units/${name} is not whole json (${messageOf(error)}). Repair the manifest.`,
      ru: `В units/${name} повреждён JSON (${messageOf(error)}). Исправьте манифест.`,
      uk: `У units/${name} пошкоджено JSON (${messageOf(error)}). Виправте маніфест.`,
    });
  }
}

/** Reads both spellings of the keys, and `includes` as a list or as one text joined by `|`. */
export function parseManifest(text: string | null, name: string): Manifest {
  const values = manifestObject(text, name);
  const entries = Array.isArray(values.includes) ? values.includes : String(values.includes ?? '').split('|');
  return {
    description: String(values.description ?? values.unit_info ?? ''),
    parameters: String(values.parameters ?? values.param_info ?? ''),
    includes: entries.flatMap((entry) => {
      const [file = '', state] = String(entry)
        .split('=')
        .map((part) => part.trim());
      return file === '' || state === '0' ? [] : [file];
    }),
  };
}

/** A module's libraries and then the module, each once, dependencies first. Cycles are legal. */
export function loadOrder(unit: string, includesOf: (unit: string) => readonly string[]): string[] {
  const seen = new Set<string>();
  const order: string[] = [];
  const visit = (name: string): void => {
    if (seen.has(name)) return;
    seen.add(name);
    includesOf(name).forEach(visit);
    order.push(name);
  };
  visit(unit);
  return order;
}
