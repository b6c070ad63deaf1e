import type { Signature } from '../../../../shared/check/tools.ts';
import type { StoreTable } from '../../../../shared/store/storeTable.ts';
import type { Units } from '../../../../shared/units/unit.ts';

/** All that the editor knows around one file. */
export type FileContext = { file: string; commands: readonly Signature[]; units: Units; tables: readonly StoreTable[] };

/** Something that may be named at a place in the code. It serves completion, hover and go to definition alike. */
export type CodeSymbol = {
  name: string;
  kind: 'field' | 'method' | 'function' | 'library' | 'table' | 'column' | 'variable';
  /** A type or a signature, as code. */
  detail: string;
  about: string;
  /** What completion types, where it is more than the name. */
  insert?: string;
  definition?: { file: string; line: number; column: number };
  /** The library that the manifest must include once this is chosen. */
  include?: string;
};

/** The symbols that fit a place, and how many characters of a name stand before it. */
export type Candidates = { typed: number; symbols: CodeSymbol[] };
