import { readdir, readFile } from 'node:fs/promises';
import { shippedPath } from '../../base/paths.ts';

const SHARED_LIBRARY = /^melbis_inc_agent_/;

/**
 * A Melbis store has libraries of its own under the names that its tools call. So that Toolroom's tools run beside
 * them, each library is shipped a second time under another name, with no alias and its own temporary tables.
 */
function underOwnName(text: string): string {
  return text
    .replaceAll('melbis_inc_agent_', 'toolroom_inc_agent_')
    .replaceAll('MELBIS_INC_AGENT_', 'TOOLROOM_INC_AGENT_')
    .replaceAll('{DBNICK}_tmp_', '{DBNICK}_tmp_toolroom_')
    .replace(/"parameters": "\w+"/, '"parameters": ""');
}

/** The texts of the modules, libraries and manifests that Toolroom ships, by file name. */
export async function readShippedUnits(): Promise<Map<string, string>> {
  const units = new Map<string, string>();
  for (const name of await readdir(shippedPath('demo', 'units'))) {
    const text = await readFile(shippedPath('demo', 'units', name), 'utf8');
    units.set(name, text);
    if (SHARED_LIBRARY.test(name)) units.set(underOwnName(name), underOwnName(text));
  }
  return units;
}
