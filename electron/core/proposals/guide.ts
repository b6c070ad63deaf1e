import { readFile } from 'node:fs/promises';
import { isLibrary } from '../../../shared/units/manifest.ts';
import { melbisMethods } from '../../../shared/units/melbisMethods.ts';
import { publishedAliases, type Unit } from '../../../shared/units/unit.ts';
import { shippedPath } from '../../base/paths.ts';
import type { WithPhp } from '../php/pool.ts';
import { listUnitFiles } from '../unitFiles/unitFiles.ts';
import { readUnits } from '../units/readUnits.ts';

const SECTIONS = ['Proposing a tool', 'The module', 'Fields', 'The answer', 'Habits of a good tool'];
const FIRST_METHODS =
  /^Sql(Select(Flat|Value)?|Query|(Insert|Update)(Block)?|Delete|GenId|Table(Lock|Unlock))$|^SysOperRight$/;
const LIBRARY_CHARACTERS = 7000;

async function manual(): Promise<string[]> {
  const sections = (await readFile(shippedPath('docs/modules.md'), 'utf8')).split(/^(?=## )/m);
  return SECTIONS.flatMap((title) => sections.filter((section) => section.startsWith(`## ${title}`))).map((section) =>
    section.replace(/\[([^\]]+)\]\([\w./#-]+\)/g, '$1').trim(),
  );
}

function libraryLine(unit: Unit, withFunctions: boolean): string {
  const { name, outline, manifest } = unit;
  const [namespace, alias] = [outline.namespaces[0]?.name, publishedAliases(unit)[0]];
  const head = [`- ${name}`, namespace && alias && `(use ${namespace} as ${alias};)`, manifest.description]
    .filter(Boolean)
    .join(' ');
  return withFunctions
    ? `${head}\n  ${outline.functions.map((one) => `${one.name}(${one.signature})`).join('; ')}`
    : head;
}

/** How to write a tool: the manual's own sections, the usual methods, and this store's libraries. */
export async function guideFor(services: WithPhp): Promise<string> {
  const names = (await listUnitFiles(services.store)).filter((name) => name.endsWith('.php') && isLibrary(name));
  // The storefront has libraries too, which are of no use to a tool.
  const libraries = await readUnits(
    services,
    names.filter((name) => /agent|toolroom/i.test(name)),
  );
  const whole = libraries.map((unit) => libraryLine(unit, true)).join('\n');
  const methods = Object.entries(melbisMethods)
    .filter(([name]) => FIRST_METHODS.test(name))
    .map(([name, [parameters, summary]]) => `- MELBIS()->${name}(${parameters}): ${summary}`);
  return [
    ...(await manual()),
    `## The usual methods\n\nPass __LINE__ as $line. Name a table {DBNICK}_store and a value :NAME. engine_db_tables describes the tables.\n\n${methods.join('\n')}`,
    `## This store's libraries\n\nengine_php_load shows one, or a tool to copy.\n\n${whole.length <= LIBRARY_CHARACTERS ? whole || 'None.' : libraries.map((unit) => libraryLine(unit, false)).join('\n')}`,
  ].join('\n\n');
}
