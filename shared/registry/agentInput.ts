import { z } from 'zod';
import { isLongerThan } from './saveProblems.ts';

/** A row's number. Clients often send one as text. */
export function numberOf(error: string, least = 1): z.ZodType<number> {
  const digits = (value: unknown): unknown =>
    typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;
  return z.preprocess(digits, z.int({ error }).min(least, error));
}

export function textOf(name: string, max: number): z.ZodString {
  return z
    .string({ error: `${name} is a text.` })
    .refine((text) => !isLongerThan(text, max), `${name} takes ${max} characters at most - shorten it.`);
}

export const offset = numberOf('offset is the number of rows to skip, 0 or more.', 0).optional();

export const find = textOf('find', 200).optional();

/** A list as agents get it. */
export type Listed = { columns: string[]; rows: unknown[][] };

export function listed<Row>(rows: readonly Row[], columns: (keyof Row & string)[]): Listed {
  return { columns, rows: rows.map((row) => columns.map((column) => row[column])) };
}
