import { fixCode } from '../../../../shared/check/codeFixes.ts';
import type { Finding, Fix } from '../../../../shared/check/finding.ts';
import type { Registry } from '../../../../shared/registry/registry.ts';
import { APPLY_FIELD, optionalField } from '../../../../shared/templates/tableFields.ts';
import { editRegistry } from '../../../model/draft/draft.ts';
import { useReadOnlyReason } from '../../../model/draft/readOnly.ts';
import { useRight } from '../../../model/session.ts';
import { offerHost } from '../../web/queries.ts';
import { addCommand, addFields } from '../addRows.ts';
import { changeFile, changeIncludes, includeLibraries } from '../editUnit.ts';
import { fixText } from './findingText.ts';

/** How a fix changes the registry, if that is what it changes. */
function recipeOf(fix: Fix): ((registry: Registry) => void) | undefined {
  switch (fix.kind) {
    case 'registerCommand':
      return (registry) => {
        if (!registry.commands.some(({ toolId, name }) => toolId === fix.toolId && name === fix.name))
          addCommand(registry, fix.toolId, { name: fix.name });
      };
    case 'declareField': {
      const plain = optionalField(fix.name, 'str', '', '');
      return (registry) => {
        if (!registry.fields.some(({ commandId, name }) => commandId === fix.commandId && name === fix.name))
          addFields(registry, fix.commandId, [fix.name === APPLY_FIELD.name ? APPLY_FIELD : plain]);
      };
    }
    case 'clearDefault':
      return ({ fields }) => {
        const field = fields.find(({ id }) => id === fix.fieldId);
        if (field) field.default = '';
      };
    default:
      return undefined;
  }
}

export function useMayFix(): (fix: Fix) => boolean {
  const mayEditRegistry = useReadOnlyReason() === null;
  const mayEditCode = useRight('saveModules');
  return (fix) => (recipeOf(fix) || fix.kind === 'allowHost' ? mayEditRegistry : mayEditCode);
}

/** Carries out a quick fix in the drafts. Only a host is saved, after a question. */
export async function applyFix({ file, at }: Finding, fix: Fix): Promise<void> {
  if (fix.kind === 'allowHost') return offerHost(fix);
  const recipe = recipeOf(fix);
  if (recipe) editRegistry(fixText(fix), recipe);
  if (recipe || !file) return;
  if (fix.kind === 'exclude')
    return changeIncludes(file, (includes) => includes.filter((name) => name !== fix.library));
  if (fix.kind === 'include' || fix.kind === 'use') await includeLibraries(file, [fix.library]);
  await changeFile(file, (code) => fixCode(code ?? '', fix, at));
}
