import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mapValues } from 'es-toolkit';
import type { CallRequest } from '../../../shared/api/tools.ts';
import { addressOf } from '../../../shared/registry/registry.ts';
import { loadOrder, manifestNameOf, parseManifest } from '../../../shared/units/manifest.ts';
import { decodeText } from '../../../shared/util/decodeText.ts';
import { MASK } from '../../../shared/util/secrets.ts';
import { constantsOf } from '../php/constants.ts';
import type { StoreConfig } from '../store/config.ts';
import type { Store } from '../store/store.ts';
import type { Admitted } from './admitCall.ts';
import type { LaidFile } from './attachments.ts';
import type { EngineContext } from './context.ts';

export class MissingModule extends Error {}

/** The files to load, libraries first. They are tiny and local, so reading them in turn beats the thread pool. */
export function unitsToLoad(store: Store, unit: string, unsaved: CallRequest['unsaved']): string[] {
  return loadOrder(unit, (name) => {
    const isThere =
      /^[^\\/\0]+\.php$/i.test(name) && (Object.hasOwn(unsaved, name) || existsSync(join(store.unitsFolder, name)));
    if (!isThere) throw new MissingModule(`Module not found! [units/${name}]`);
    const manifest = manifestNameOf(name);
    if (Object.hasOwn(unsaved, manifest)) return parseManifest(unsaved[manifest] ?? null, manifest).includes;
    const file = join(store.unitsFolder, manifest);
    return existsSync(file)
      ? parseManifest(decodeText(readFileSync(file), `units/${manifest}`), manifest).includes
      : [];
  });
}

const CHANCE = /\b((\w+_)?rand(om)?(_\w+)?|uuid\w*|uniqid|(\w+_)?shuffle|microtime|hrtime)\s*\(/i;

/** Whether its code or its fields call something, in PHP or in SQL, that gives another value each time. */
export function mayBeRandom(store: Store, unit: string | undefined, { params, unsaved }: CallRequest): boolean {
  const codeOf = (name: string): string => unsaved[name] ?? readFileSync(join(store.unitsFolder, name), 'latin1');
  return (
    CHANCE.test(params) || (unit ? unitsToLoad(store, unit, unsaved) : []).some((name) => CHANCE.test(codeOf(name)))
  );
}

export function functionOf({ unit, command }: Pick<Admitted, 'unit' | 'command'>): string {
  return `${addressOf(unit)}\\${command}`;
}

/** What the shim is sent. Fields are joined as text, so that no number passes through JavaScript again. */
export function jobFrames(
  { store, untrusted }: EngineContext,
  config: StoreConfig,
  call: Admitted,
  request: CallRequest,
  userId: number,
  units: readonly string[],
  files: readonly LaidFile[],
): string[] {
  const fields = files.length > 0 ? [...call.fields, ['files', JSON.stringify(files)]] : call.fields;
  const structures = call.fields.filter(([, json]) => json === null).map(([name]) => name);
  const { own } = constantsOf(config);
  const head = JSON.stringify({
    constants: untrusted ? mapValues(own, () => MASK) : own,
    function: functionOf(call),
    userId,
    agentId: userId,
    princId: null,
    units,
    hasPackages: existsSync(join(store.folder, 'vendor/autoload.php')),
    structures,
  }).slice(0, -1);
  const job = `${head},"fields":{${fields.map(([name, json]) => `${JSON.stringify(name)}:${json}`)}}}`;
  return structures.length > 0 ? [job, request.params] : [job];
}
