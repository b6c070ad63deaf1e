import { Refusal } from '../util/refusal.ts';
import { say } from './wordings.ts';

/** User 1 holds every right without rows. */
export const OWNER_ID = 1;

const moduleSavers = ['SCRIPTS_PHP_SAVE', 'AGENT_ENGINE_DEV_WRITE'] as const;
const registryViewers = ['GET_AGENT_OPTION', 'PUT_AGENT_OPTION'] as const;
const exporters = ['AGENT_TOOL_EXPORT', 'TOOL_AGENT_EXPORT', 'TOOL_EXPORT'] as const;

/** Each right is held through any one of the store's operations (`oper.command`) that it lists. */
export const rights = {
  viewRegistry: registryViewers,
  saveRegistry: ['PUT_AGENT_OPTION'],
  listTools: ['AGENT_TOOL_LIST'],
  runTools: ['AGENT_TOOL_RUN'],
  listTables: ['AGENT_ENGINE_DB_TABLES'],
  selectSql: ['AGENT_ENGINE_DB_SELECT'],
  executeSql: ['AGENT_ENGINE_DB_EXECUTE'],
  /** Reading a call's further rows, asking after its approval, and undoing it. */
  followCalls: ['AGENT_TOOL_RUN', 'AGENT_ENGINE_DB_SELECT', 'AGENT_ENGINE_DB_EXECUTE'],
  exportTools: exporters,
  compareArchives: [...exporters, ...registryViewers],
  readModules: ['SCRIPTS_PHP_LOAD', 'AGENT_ENGINE_DEV_READ', ...moduleSavers],
  saveModules: moduleSavers,
  viewPeople: [...registryViewers, 'PUT_USERS'],
  managePeople: ['PUT_USERS'],
  listNotes: ['AGENT_MEMORY_LIST'],
  loadNotes: ['AGENT_MEMORY_LOAD'],
  saveNotes: ['AGENT_MEMORY_SAVE'],
  removeNotes: ['AGENT_MEMORY_REMOVE'],
  listSections: ['AGENT_REPO_LIST'],
  readSections: ['AGENT_REPO_READ'],
  writeSections: ['AGENT_REPO_WRITE'],
  viewTopics: ['REPO_AGENT_TOPIC_LOAD'],
  viewRecords: ['REPO_AGENT_STORE_LOAD'],
} as const;

export type Right = keyof typeof rights;

/** An employee as read for this one request. */
export type Actor = {
  id: number;
  login: string;
  name: string;
  /** The main group first. */
  groupIds: number[];
  /** Operations granted by an own row or a group's. */
  operations: string[];
  /** Granted operations that are outside their allowed hours now, each with those hours. */
  closedHours: Record<string, string>;
};

export function holds(actor: Pick<Actor, 'id' | 'operations'>, right: Right): boolean {
  return actor.id === OWNER_ID || rights[right].some((operation) => actor.operations.includes(operation));
}

export function requireRight(actor: Actor, right: Right): void {
  if (holds(actor, right)) return;
  const hours = rights[right].map((operation) => actor.closedHours[operation]).find(Boolean);
  if (hours) throw new Refusal('denied', say.outsideHours(hours));
  throw new Refusal('denied', say.noRight(rights[right][0]));
}
