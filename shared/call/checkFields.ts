import {
  checkDefault,
  checkValue,
  isRounded,
  parseFieldType,
  ROUNDED_NUMBER,
  structureProblem,
} from '../registry/fields.ts';
import type { Field } from '../registry/registry.ts';
import { limits } from '../util/limits.ts';
import { didYouMean } from '../util/nearest.ts';

export type DeclaredField = Pick<Field, 'name' | 'descr' | 'type' | 'required' | 'default'>;

/** A field as JSON text for PHP, or null for a structure that PHP takes untouched from the call's own text. */
export type ModuleField = [name: string, json: string | null];

export type FieldProblem = { field: string; message: string };

export type CheckedFields = { fields: ModuleField[]; problems: FieldProblem[] };

const MOST_UNKNOWN_NAMED = 20;

/** Why a structure cannot be passed on as it was meant: it is too deep, or a number in it was rounded. */
export function contentProblem(value: unknown, depth = 1): string | undefined {
  if (typeof value !== 'object' || value === null) return isRounded(value) ? ROUNDED_NUMBER : undefined;
  if (depth > limits.paramsDepth) return `is nested deeper than ${limits.paramsDepth} levels - flatten it`;
  for (const inner of Array.isArray(value) ? value : Object.values(value)) {
    const problem = contentProblem(inner, depth + 1);
    if (problem) return problem;
  }
  return undefined;
}

function unknownFields(
  command: string,
  accepted: readonly string[],
  params: Readonly<Record<string, unknown>>,
): FieldProblem[] {
  const names = Object.keys(params)
    .filter((name) => params[name] !== null && !accepted.includes(name))
    .slice(0, MOST_UNKNOWN_NAMED);
  const offer = accepted.length > 0 ? `it takes: ${accepted.join(', ')}` : 'it takes none';
  return names.map((field, index) => ({
    field,
    message: `The command [${command}] has no field [${field.slice(0, 100)}] - ${didYouMean(field, accepted)}${index === 0 ? offer : 'leave it out'}`,
  }));
}

/** Checks a call's fields against the command's signature, and reports every bad one. Null counts as unnamed. */
export function checkFields(
  command: string,
  declared: readonly DeclaredField[],
  params: Readonly<Record<string, unknown>>,
): CheckedFields {
  const fields: ModuleField[] = [];
  const problems: FieldProblem[] = [];
  const accepted: string[] = [];
  for (const field of declared) {
    const { name } = field;
    const type = parseFieldType(field.type);
    if (type?.base === 'files' || accepted.includes(name)) continue;
    accepted.push(name);
    const refuse = (message: string): number => problems.push({ field: name, message });
    const value = Object.hasOwn(params, name) ? params[name] : null;
    const isNamed = value !== null && value !== undefined;
    if (!isNamed && field.required)
      refuse(`The command [${command}] needs [${name}] - ${field.descr || `a value of type ${field.type}`}`);
    else if (!isNamed && field.default === '') continue;
    else if (!type)
      refuse(`The [${name}] is declared with the unknown type [${field.type}] - ask the owner to correct it`);
    else if (!isNamed) {
      const checked = checkDefault(type, field.default);
      if (checked.ok) fields.push([name, checked.json]);
      else
        refuse(
          `The default of [${name}] does not fit: the field ${checked.problem} - name a value, and ask the owner to correct it`,
        );
    } else {
      // First, because quoting a value that is nested too deep would overflow the stack.
      const unsafe = typeof value === 'object' ? contentProblem(value) : undefined;
      if (unsafe) refuse(`The [${name}] ${unsafe}`);
      else if (type.base === 'json' || type.base === 'jsonl') {
        const problem = structureProblem(type.base, value);
        if (problem) refuse(`The [${name}] ${problem}`);
        else fields.push([name, null]);
      } else {
        const checked = checkValue(type, value);
        if (checked.ok) fields.push([name, checked.json]);
        else refuse(`The [${name}] ${checked.problem}`);
      }
    }
  }
  return { fields, problems: [...unknownFields(command, accepted, params), ...problems] };
}
