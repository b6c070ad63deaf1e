import type { Grant, Registry } from '../registry/registry.ts';
import type { SectionFlag } from '../repository/flags.ts';

/** A command's id, or one flag of a repository section, which is granted and held just as a command is. */
export type GrantedId = number | `${number} ${SectionFlag}`;

export type AnyGrant = Pick<Grant, 'userId' | 'groupId'> & { commandId: GrantedId };

export function flagId(sectionId: number, flag: SectionFlag): GrantedId {
  return `${sectionId} ${flag}`;
}

export function parseFlagId(id: string): { sectionId: number; flag: SectionFlag } {
  const [sectionId, flag] = id.split(' ');
  return { sectionId: Number(sectionId), flag: flag as SectionFlag };
}

export function grantsOf({ grants, sectionRights = [] }: Pick<Registry, 'grants' | 'sectionRights'>): AnyGrant[] {
  const ofSections = sectionRights.flatMap(({ sectionId, userId, groupId, ...flags }) =>
    Object.entries(flags).flatMap(([flag, value]) =>
      value === true ? { commandId: flagId(sectionId, flag as SectionFlag), userId, groupId } : [],
    ),
  );
  return [...grants, ...ofSections];
}
