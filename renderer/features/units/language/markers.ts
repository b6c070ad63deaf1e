import { editor, languages, MarkerSeverity, Range } from 'monaco-editor/editor';
import type { Finding, Fix } from '../../../../shared/check/finding.ts';
import { notifyError } from '../../../platform/notify.tsx';
import { applyFix } from '../problems/applyFix.ts';
import { findingText, fixText } from '../problems/findingText.ts';
import { UNITS } from './providers.ts';

const FIX_COMMAND = 'toolroom.fix';

const marked = new WeakMap<editor.ITextModel, readonly Finding[]>();

function markerOf(model: editor.ITextModel, finding: Finding): editor.IMarkerData[] {
  if (!finding.at) return [];
  const { column, length } = finding.at;
  const line = Math.min(Math.max(finding.at.line, 1), model.getLineCount());
  // PHP names only the line of a mistake.
  const [startColumn, endColumn] =
    length > 0
      ? [column, column + length]
      : [model.getLineFirstNonWhitespaceColumn(line), model.getLineMaxColumn(line)];
  const severity = finding.level === 'error' ? MarkerSeverity.Error : MarkerSeverity.Warning;
  return [
    { severity, message: findingText(finding), startLineNumber: line, endLineNumber: line, startColumn, endColumn },
  ];
}

/** Underlines a file's findings, and offers their fixes at the cursor. */
export function markFindings(model: editor.ITextModel, findings: readonly Finding[]): void {
  marked.set(model, findings);
  editor.setModelMarkers(
    model,
    'check',
    findings.flatMap((finding) => markerOf(model, finding)),
  );
}

/** Those under the cursor, or else all of its line. */
function findingsAt(model: editor.ITextModel, range: Range): Finding[] {
  const onLine = (marked.get(model) ?? []).filter(({ at }) => at?.line === range.startLineNumber);
  const touched = onLine.filter((finding) =>
    markerOf(model, finding).some((marker) => Range.areIntersectingOrTouching(marker, range)),
  );
  return touched.length > 0 ? touched : onLine;
}

export function registerQuickFixes(): void {
  languages.registerCodeActionProvider(UNITS, {
    provideCodeActions(model, range) {
      const actions = findingsAt(model, range).flatMap((finding) =>
        finding.fixes.map((fix) => ({
          title: fixText(fix),
          kind: 'quickfix',
          diagnostics: markerOf(model, finding),
          command: { id: FIX_COMMAND, title: fixText(fix), arguments: [finding, fix] },
        })),
      );
      return { actions, dispose: () => {} };
    },
  });
  editor.registerCommand(FIX_COMMAND, (_services, finding: Finding, fix: Fix) =>
    applyFix(finding, fix).catch(notifyError),
  );
}
