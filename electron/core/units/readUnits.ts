import { check } from '../../../shared/check/check.ts';
import type { Finding } from '../../../shared/check/finding.ts';
import { checkHosts } from '../../../shared/check/hostRules.ts';
import { isBroken } from '../../../shared/check/unitRules.ts';
import { isTool } from '../../../shared/registry/registry.ts';
import { isLibrary, manifestNameOf } from '../../../shared/units/manifest.ts';
import { scanPhp } from '../../../shared/units/scanPhp.ts';
import { manifestStateOf, type Unit } from '../../../shared/units/unit.ts';
import { remembered } from '../../../shared/util/remembered.ts';
import { toRefusal } from '../database/toRefusal.ts';
import type { WithPhp } from '../php/pool.ts';
import { readKeptRegistry } from '../registry/readRegistry.ts';
import type { Store } from '../store/store.ts';
import {
  hasOtherEncoding,
  listUnitFiles,
  looseText,
  readUnitBytes,
  readUnitFile,
  statUnitFile,
} from '../unitFiles/unitFiles.ts';
import { readAllowedHosts } from '../web/allowedHosts.ts';
import { analyseSaved } from './keptAnalysis.ts';

type Services = WithPhp & { signal?: AbortSignal };

/** One file that cannot be read is a finding, and must not hide the others. */
async function tryToRead<Content>(
  reading: Promise<Content | null>,
): Promise<{ content: Content | null; problem: string | null }> {
  try {
    return { content: await reading, problem: null };
  } catch (error) {
    return { content: null, problem: toRefusal(error).message };
  }
}

async function readUnit({ store, php, signal }: Services, name: string): Promise<Unit> {
  signal?.throwIfAborted();
  const [code, manifest] = await Promise.all([
    tryToRead(readUnitBytes(store, name)),
    tryToRead(readUnitFile(store, manifestNameOf(name))),
  ]);
  return {
    name,
    readProblem: code.problem,
    hasOtherEncoding: code.content !== null && hasOtherEncoding(code.content),
    ...(code.content === null
      ? { outline: scanPhp(''), syntax: null }
      : await analyseSaved({ store, php }, name, looseText(code.content))),
    ...manifestStateOf(name, manifest.content),
    ...(manifest.problem !== null && { manifestProblem: manifest.problem }),
  };
}

async function listModules(store: Store): Promise<string[]> {
  return (await listUnitFiles(store)).filter((name) => name.endsWith('.php'));
}

async function stampOf(store: Store, name: string): Promise<string> {
  const files = await Promise.all([name, manifestNameOf(name)].map((file) => statUnitFile(store, file)));
  return files.map((file) => (file ? `${file.ino}-${file.ctimeMs}-${file.size}` : '')).join(' ');
}

export async function readStamps(store: Store): Promise<Record<string, string>> {
  const names = await listModules(store);
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await stampOf(store, name)] as const)));
}

const lastRead = remembered((_store: Store) => new Map<string, { stamp: string; unit: Unit }>());

async function readIfChanged(services: Services, name: string, stamp: string): Promise<Unit> {
  const last = lastRead(services.store).get(name);
  const unit = last?.stamp === stamp && !isBroken(last.unit) ? last.unit : await readUnit(services, name);
  lastRead(services.store).set(name, { stamp, unit });
  return unit;
}

/** In turn, since each may need PHP, and many at once would start a worker each. */
export async function readUnits(services: Services, names: readonly string[]): Promise<Unit[]> {
  const units: Unit[] = [];
  for (const name of names) units.push(await readIfChanged(services, name, await stampOf(services.store, name)));
  return units;
}

/** Checks what is saved. It reads only the tools' modules and the libraries, and those only when they have changed. */
export async function checkStore(services: Services): Promise<Finding[]> {
  const [registry, stamps] = await Promise.all([readKeptRegistry(services.store), readStamps(services.store)]);
  const wanted = new Set([
    ...registry.nodes.filter(isTool).map((tool) => tool.unit),
    ...Object.keys(stamps).filter(isLibrary),
  ]);
  const units = new Map<string, Unit>();
  for (const name of wanted) {
    const stamp = stamps[name];
    if (stamp === undefined) continue;
    const unit = await readIfChanged(services, name, stamp);
    units.set(name, unit);
    for (const library of unit.manifest.includes) wanted.add(library);
  }
  return [...check(registry, units), ...checkHosts(registry, units, await readAllowedHosts(services.store.own))];
}
