import { TABLES, type ValueKey } from '../registry/tables.ts';

export type SectionFlag = Exclude<ValueKey<'sectionRights'>, 'userId' | 'groupId'>;

export const SECTION_FLAGS = Object.entries(TABLES.sectionRights.values).flatMap(([key, { kind }]) =>
  kind === 'flag' ? (key as SectionFlag) : [],
);
