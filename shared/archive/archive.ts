import type { ValueKey } from '../registry/tables.ts';
import { UNIT_OR_MANIFEST } from '../units/unitText.ts';
import { inMegabytes, MIB } from '../util/limits.ts';
import { Refusal } from '../util/refusal.ts';

/** Sizes past which an archive is refused. 500 tools with 25,000 fields take about a tenth of each. */
export const archiveLimits = {
  bytes: 64 * MIB,
  unpackedBytes: 256 * MIB,
  fileBytes: 16 * MIB,
  entries: 20_000,
  rows: 300_000,
  depth: 100,
} as const;

export const INDEX_FILE = 'index.json';

export function toolFileOf(unit: string): string {
  return `tools/${unit.toLowerCase().replace(/\.php$/, '')}.json`;
}

export function isContent(path: string): boolean {
  const [folder, name = '', deeper] = path.split('/');
  return (folder === 'units' || folder === 'tools') && UNIT_OR_MANIFEST.test(name) && deeper === undefined;
}

/** A folder has `children`; a tool has `unit` and the number of its commands. */
export type ArchiveNode = { name: string; descr: string; unit?: string; commands?: number; children?: ArchiveNode[] };

type ArchiveFile = { name: string; size: number; md5: string; library?: true };

export type ArchiveIndex = {
  melbis: { format: 1; version: string; build: string; domain: string; stamp: string };
  partial?: true;
  tree: ArchiveNode[];
  files: ArchiveFile[];
};

/** Something that an export or a comparison left out. `subject` is the file or the tool. */
export type ArchiveWarning = {
  code:
    | 'folderCopy'
    | 'missingModule'
    | 'missingLibrary'
    | 'brokenManifest'
    | 'outsideUnits'
    | 'noAddress'
    | 'unlisted'
    | 'webRoot';
  subject: string;
};

export type Export = { name: string; content: Uint8Array; index: ArchiveIndex; warnings: ArchiveWarning[] };

export type Property = ValueKey<'nodes' | 'commands' | 'fields'> | 'path' | 'contains' | 'order';

/** Null on the side that lacks the thing. */
export type Sides = { store: string | null; archive: string | null };

export type Difference = {
  /** Names the difference for a transfer. It changes when either side does, so a stale choice cannot be applied. */
  id: string;
  kind: 'folder' | 'tool' | 'command' | 'field' | 'order' | 'file';
  /** What a transfer would do to the store. */
  change: 'add' | 'remove' | 'change';
  /** The module's file name; empty in the catalog's own differences. */
  unit: string;
  /** The catalog path of the folder or tool; empty for a library. */
  path: string;
  command?: string;
  field?: string;
  file?: string;
  values: (Sides & { property: Property })[];
  /** A file's two texts, for those who may read code. */
  texts?: Sides;
  /** How many grants would go with a removed command or tool. */
  grants?: number;
};

export type Comparison = {
  /** Where and when the archive was made; empty for a folder and the shipped set. */
  origin: { domain: string; stamp: string };
  /** It holds only some of a store's tools, so the others are no difference. */
  partial: boolean;
  differences: Difference[];
  warnings: ArchiveWarning[];
};

export function describeWarning({ code, subject }: ArchiveWarning): string {
  switch (code) {
    case 'folderCopy':
      return 'The database host is overridden, so this folder may be only a copy, and its modules may differ from the live ones.';
    case 'missingModule':
      return `The module units/${subject} is absent, so its tool is exported without code.`;
    case 'missingLibrary':
      return `The library units/${subject} is absent, although a manifest includes it.`;
    case 'brokenManifest':
      return `units/${subject} is not whole json, so the libraries that it names may be left out.`;
    case 'outsideUnits':
      return `[${subject}] leads outside units/ and is left out.`;
    case 'noAddress':
      return `The commands of [${subject}] are left out: it has no valid module name of its own.`;
    case 'unlisted':
      return `${subject} is not listed in the archive's index and is ignored.`;
    case 'webRoot':
      return "The export lies in the store's folder, where a web server may hand it to anyone. Move it out.";
  }
}

export function requireArchiveSize(bytes: number): void {
  if (bytes <= archiveLimits.bytes) return;
  const limit = inMegabytes(archiveLimits.bytes);
  throw new Refusal('too_large', {
    en: `The archive is refused: it is over ${limit}. Check that it is an export of AI tools.`,
    ru: `Архив отклонён: он больше ${limit}. Проверьте, что это экспорт ИИ-инструментов.`,
    uk: `Архів відхилено: він перевищує ${limit}. Перевірте, що це експорт ШІ-інструментів.`,
  });
}
