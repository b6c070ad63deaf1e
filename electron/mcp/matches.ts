import type { Match } from '../../shared/api/search.ts';
import { summaryOf } from '../../shared/call/agentView.ts';
import { listedCommand } from '../../shared/call/listedCommand.ts';
import { bytesOf, PAGE_BYTES } from './answerSize.ts';
import type { Briefed } from './gates.ts';

/** What a first answer should cost at most, where the critical notes are short. */
const USUAL_BYTES = 12_500;
/** Beside long critical notes, the matches keep this much. */
const LEAST_ROOM = 7000;
const WITH_FIELDS = 3;

const NEXT = 'Send session in every later call. tool_list with unit gives the fields that are not shown here.';
const NONE =
  'No command fits these words. Name the kind of thing in other words, or call tool_list with this session and no find for all the tools.';
const GIVE_UP = 'If nothing does it, tell the person.';
const SQL_INSTEAD =
  'If no command fits, answer it with SQL: engine_db_tables describes the tables, and engine_db_select reads them.';
const PROPOSE = 'If the person wants a new or changed tool, call tool_propose.';
const MORE_NOTES = 'More critical notes follow. Your next call is refused with them, and is then to be repeated.';
const NO_DESCRIPTIONS = "The fields' descriptions are left out. Read them in tool_list with unit before you call.";

function brief({ unit, command, may, path, descr }: Match): object {
  return { unit, command, may, path: summaryOf(path), descr: summaryOf(descr) };
}

function whole({ unit, command, path, may, descr, fields }: Match): object {
  return { unit, command, path, ...listedCommand({ name: command, may, descr }, fields), name: undefined };
}

/** From the fullest down. A tool's own description often explains its commands' fields, and is given once. */
function fullerForms(match: Match, isFirstOfTool: boolean): object[] {
  const bare = { ...match, fields: match.fields.map((field) => ({ ...field, descr: '' })) };
  return [
    ...(isFirstOfTool ? [{ ...whole(match), about: match.toolDescr }] : []),
    whole(match),
    { ...whole(bare), cut: NO_DESCRIPTIONS },
  ];
}

/** The answer of `tool_list` with `find`: every match in brief, and the best with their fields while there is room. */
export function describeMatches(
  matches: readonly Match[],
  { session, hasMoreNotes, ...texts }: Briefed,
  may: { select?: boolean; propose?: boolean } = {},
): string {
  const shown = matches.map(brief);
  const next = [
    matches.length > 0 ? NEXT : NONE,
    may.select && SQL_INSTEAD,
    may.propose && PROPOSE,
    matches.length === 0 && GIVE_UP,
    hasMoreNotes && MORE_NOTES,
  ]
    .filter(Boolean)
    .join(' ');
  const answer = { session, matches: shown, ...texts, next };
  const most = Math.min(PAGE_BYTES, Math.max(USUAL_BYTES, bytesOf(texts) + LEAST_ROOM));
  // The notes count as read, so it is the matches that give way.
  while (shown.length > 1 && bytesOf(answer) > most) shown.pop();
  for (const [at, match] of matches.slice(0, Math.min(WITH_FIELDS, shown.length)).entries()) {
    const room = most - bytesOf(answer) + bytesOf(shown[at]);
    const forms = fullerForms(match, matches.findIndex(({ unit }) => unit === match.unit) === at);
    shown[at] = forms.find((form) => bytesOf(form) <= room) ?? brief(match);
  }
  return JSON.stringify(answer);
}
