import { z } from 'zod';
import type { DeclaredField } from '../call/checkFields.ts';
import { type MethodTable, returns } from './method.ts';

export type Match = {
  unit: string;
  path: string;
  toolDescr: string;
  command: string;
  descr: string;
  may: boolean;
  fields: DeclaredField[];
};

export const searchApi = {
  /** The commands that best fit a wish in English, Russian or Ukrainian, the best first. */
  'search.commands': {
    right: 'listTools',
    forAgents: true,
    input: z.strictObject({ words: z.string().max(500) }),
    output: returns<Match[]>(),
  },
} satisfies MethodTable;
