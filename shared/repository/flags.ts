import type { Actor } from '../access/rights.ts';
import { type RowOf, TABLES, type ValueKey } from '../registry/tables.ts';

export type SectionFlag = Exclude<ValueKey<'sectionRights'>, 'userId' | 'groupId'>;

export const SECTION_FLAGS = Object.entries(TABLES.sectionRights.values).flatMap(([key, { kind }]) =>
  kind === 'flag' ? (key as SectionFlag) : [],
);

/** What the rights of one section give a person: their own row and their groups' add up. */
export function flagsHeld(
  rights: readonly RowOf<'sectionRights'>[],
  { id, groupIds }: Pick<Actor, 'id' | 'groupIds'>,
): SectionFlag[] {
  const own = rights.filter(({ userId, groupId }) => userId === id || (groupId !== null && groupIds.includes(groupId)));
  return SECTION_FLAGS.filter((flag) => own.some((right) => right[flag]));
}
