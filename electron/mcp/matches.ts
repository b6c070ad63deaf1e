import type { Match } from '../../shared/api/search.ts';
import { summaryOf } from '../../shared/call/agentView.ts';
import { listedCommand } from '../../shared/call/listedCommand.ts';

const ANSWER_CHARACTERS = 11_800;
/** However long a store's critical notes are, they come whole, and the matches keep this much. */
const LEAST_ROOM = 4000;
const WITH_FIELDS = 3;

const NEXT = 'Send session in every later call. tool_list with unit gives the fields that are not shown here.';
const NONE = 'No command matches. Try other words, or tool_list with this session and no find for all the tools.';

function brief({ unit, command, may, path, descr }: Match): object {
  return { unit, command, may, path: summaryOf(path), descr: summaryOf(descr) };
}

function whole({ unit, command, path, may, descr, fields }: Match): object {
  return { unit, command, path, ...listedCommand({ name: command, may, descr }, fields), name: undefined };
}

/** From the fullest down. A tool's own description often explains its commands' fields, and is given once. */
function fullerForms(match: Match, isFirstOfTool: boolean): object[] {
  const bare = { ...match, fields: match.fields.map((field) => ({ ...field, descr: '' })) };
  return [...(isFirstOfTool ? [{ ...whole(match), about: match.toolDescr }] : []), whole(match), whole(bare)];
}

/** The answer of `tool_list` with `find`: every match in brief, and the best with their fields while there is room. */
export function describeMatches(matches: readonly Match[], { session, ...texts }: { session: string }): string {
  const shown = matches.map(brief);
  const answer = (): string =>
    JSON.stringify({ session, matches: shown, ...texts, next: matches.length > 0 ? NEXT : NONE });
  const most = Math.max(ANSWER_CHARACTERS, JSON.stringify(texts).length + LEAST_ROOM);
  for (const [at, match] of matches.slice(0, WITH_FIELDS).entries()) {
    const room = most - answer().length + JSON.stringify(shown[at]).length;
    const forms = fullerForms(match, matches.findIndex(({ unit }) => unit === match.unit) === at);
    shown[at] = forms.find((form) => JSON.stringify(form).length <= room) ?? brief(match);
  }
  return answer();
}
