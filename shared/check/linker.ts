import { addressOf } from '../registry/registry.ts';
import { isLibrary } from '../units/manifest.ts';
import { functionsByKey, type PhpCall, type PhpFunction, phpKey } from '../units/outline.ts';
import { loadedWith, publishedAliases, type Unit, type Units } from '../units/unit.ts';
import { nearestName } from '../util/nearest.ts';
import type { FindingSubject, Fix } from './finding.ts';

/** Finds what a name in one file stands for in the others. */
export class Linker {
  readonly units: Units;
  readonly #byNamespace = new Map<string, Unit>();
  readonly #byAlias = new Map<string, Unit>();
  readonly #functions = new Map<Unit, Map<string, PhpFunction>>();

  constructor(units: Units) {
    this.units = units;
    for (const unit of units.values()) {
      for (const { name } of unit.outline.namespaces) {
        // A copy kept under another name declares the same namespace.
        if (!this.#byNamespace.has(phpKey(name)) || phpKey(name) === phpKey(addressOf(unit.name)))
          this.#byNamespace.set(phpKey(name), unit);
      }
      if (isLibrary(unit.name)) for (const alias of publishedAliases(unit)) this.#byAlias.set(phpKey(alias), unit);
    }
  }

  /** A unit's libraries that exist, and the unit itself. */
  loaded(name: string): Unit[] {
    return loadedWith(name, this.units).flatMap((file) => this.units.get(file) ?? []);
  }

  /** The unit that declares a namespace; one of `preferred`, if it does. */
  declaring(namespace: string, preferred: readonly Unit[] = []): Unit | undefined {
    const key = phpKey(namespace);
    const declares = (unit: Unit): boolean => unit.outline.namespaces.some(({ name }) => phpKey(name) === key);
    return preferred.findLast(declares) ?? this.#byNamespace.get(key);
  }

  publishing(alias: string): Unit | undefined {
    return this.#byAlias.get(phpKey(alias));
  }

  functionIn(units: readonly Unit[], fullName: string): PhpFunction | undefined {
    for (const unit of units) {
      const functions = this.#functions.get(unit) ?? functionsByKey([unit.outline]);
      this.#functions.set(unit, functions);
      const found = functions.get(phpKey(fullName));
      if (found) return found;
    }
    return undefined;
  }

  /** As in PHP, a bare name that its namespace lacks is looked for among the global functions. */
  calledBy(units: readonly Unit[], { name, written }: Pick<PhpCall, 'name' | 'written'>): PhpFunction | undefined {
    return this.functionIn(units, name) ?? (written.includes('\\') ? undefined : this.functionIn(units, written));
  }
}

export function inFile({ name }: Pick<Unit, 'name'>): FindingSubject {
  return { unit: addressOf(name), file: name };
}

export function respelling(typed: string, known: readonly string[]): Fix | undefined {
  const to = nearestName(typed, known);
  return to === undefined ? undefined : { kind: 'respell', from: typed, to };
}
