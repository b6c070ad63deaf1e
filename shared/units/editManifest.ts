import { parseExact, writeExact } from '../util/exactJson.ts';
import { type Manifest, parseManifest } from './manifest.ts';

/** The storefront's switches, which the store's own program expects in every manifest. A tool has them all off. */
const SWITCHES = `entry_point cache_on cache_time lazy_load trick_on trick_load_idx trick_load_max trick_comp_max
  trick_time_max smart_on smart_load_idx smart_load_max smart_comp_max`.split(/\s+/);

const OLDER_KEYS = { description: 'unit_info', parameters: 'param_info' } as const;

export function newManifest(): Record<string, unknown> {
  const switches = Object.fromEntries(SWITCHES.map((key) => [key, '0']));
  return { description: '', parameters: '', tables: [], includes: [], ...switches };
}

/**
 * A manifest's text with these changes and nothing else: its other keys, their order and spelling, its indentation
 * and the form of `includes` stay. Throws if the text is not a manifest.
 */
export function editManifest(text: string | null, name: string, changes: Partial<Manifest>): string {
  const original = text?.trim() ? text : null;
  const current = parseManifest(original, name);
  const values =
    original === null ? newManifest() : (parseExact(original.trim(), 'lastWins') as Record<string, unknown>);
  const isOlder = Object.values(OLDER_KEYS).some((key) => key in values);
  for (const key of ['description', 'parameters'] as const) {
    if (changes[key] === undefined || changes[key] === current[key]) continue;
    const spellings = [key, OLDER_KEYS[key]].filter((spelling) => spelling in values);
    if (spellings.length === 0) spellings.push(isOlder ? OLDER_KEYS[key] : key);
    for (const spelling of spellings) values[spelling] = changes[key];
  }
  if (changes.includes && changes.includes.join() !== current.includes.join()) {
    const entries = changes.includes.map((library) => `${library}=1`);
    values.includes = typeof values.includes === 'string' ? entries.join('|') : entries;
  }
  const indent = original === null ? 4 : /\n([ \t]+)"/.exec(original)?.[1];
  return writeExact(values, indent) + (original === null || original.endsWith('\n') ? '\n' : '');
}
