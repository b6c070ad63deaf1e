import type { PoolRequest } from '../../../shared/api/tools.ts';
import type { Answer } from '../../../shared/call/outcome.ts';
import { parsePlain } from '../../../shared/util/exactJson.ts';
import { refuse } from '../../../shared/util/refusal.ts';

/** A whole JSON text. The group is there for one that is a value and reads `@step.field`. */
const JSON_TEXT = /"(@[^"\\.]+\.[^"\\]*)"(?!\s*:)|"[^"\\]*(?:\\.[^"\\]*)*"/g;

function stepNameOf(reference: string): string {
  return reference.slice(1, reference.indexOf('.')).toLowerCase();
}

/** A text that names no step at all stays a text. One that names its own step or a later one is a mistake. */
export function checkReferences(steps: PoolRequest['steps']): void {
  const places = new Map<string, number>();
  steps.forEach(({ name }, at) => {
    if (name.includes('.'))
      refuse(`The name of step ${at + 1} carries a dot - a dot parts a step's name from its field.`);
    if (places.has(name.toLowerCase())) refuse(`Two steps are named [${name}] - give each its own name.`);
    if (name) places.set(name.toLowerCase(), at);
  });
  steps.forEach(({ params }, at) => {
    for (const [, reference] of places.size > 0 && params.includes('"@') ? params.matchAll(JSON_TEXT) : []) {
      if (reference && (places.get(stepNameOf(reference)) ?? -1) >= at)
        refuse(`${reference} in step ${at + 1} names a step that has not run by then - put that step first.`);
    }
  });
}

function fieldAt(value: unknown, [key, ...rest]: readonly string[]): unknown {
  if (key === undefined) return value;
  const isContainer = typeof value === 'object' && value !== null;
  return isContainer && Object.keys(value).includes(key)
    ? fieldAt((value as Record<string, unknown>)[key], rest)
    : undefined;
}

/** Puts the earlier answers' fields in. A field is looked for in `detail`, and then among the answer's own keys. */
export function resolveReferences(params: string, answers: ReadonlyMap<string, Answer>): string {
  if (answers.size === 0 || !params.includes('"@')) return params;
  return params.replace(JSON_TEXT, (text, reference?: string) => {
    const answer = reference && answers.get(stepNameOf(reference));
    if (!answer) return text;
    const path = reference.split('.').slice(1);
    const own = `{${answer.extra.map(([key, json]) => `${JSON.stringify(key)}:${json}`)}}`;
    const found = [answer.detail, own]
      .map((json) => fieldAt(parsePlain(json), path))
      .find((value) => value !== undefined);
    // An id past 2^53 goes on as text, which every type of field takes without rounding.
    return JSON.stringify(found) ?? refuse(`${reference} names a field the detail of that step does not have.`);
  });
}
