import { union } from 'es-toolkit';
import { create } from 'zustand';
import { persisted } from '../../platform/persisted.ts';
import { currentRegistry } from '../draft/registry.ts';
import { navigate, useNavigation } from '../navigation.ts';

export type UnitView = 'code' | 'manifest' | 'versions';

/** The tabs beside the chosen tool's own. `active` counts only while the tool that it was chosen under stays chosen. */
type Tabs = { open: string[]; active: string | null; underToolId: number | null };

export const useTabs = persisted<Tabs>('moduleTabs', { open: [], active: null, underToolId: null });

type CursorTarget = { file: string; line?: number; column?: number };

/** What the pane shows of a unit, and a place that the editor has yet to go to. */
export const useUnitView = create<{ view: UnitView; cursorTarget?: CursorTarget }>(() => ({ view: 'code' }));

export function chooseTab(file: string): void {
  useTabs.setState({ active: file, underToolId: useNavigation.getState().toolId });
}

/** Shows a module or library in the editor. A tool's module brings its tool along, so that the console matches it. */
export function openModule(file: string, line?: number, column?: number): void {
  const name = file.replace(/^.*\//, '');
  const tool = currentRegistry().nodes.find((node) => !node.folder && node.unit === name);
  if (!tool) useTabs.setState(({ open }) => ({ open: union(open, [name]) }));
  else if (tool.id !== useNavigation.getState().toolId) navigate({ toolId: tool.id, commandId: null });
  navigate({ screen: 'tools', tab: 'module' });
  chooseTab(name);
  useUnitView.setState({ view: 'code', cursorTarget: { file: name, line, column } });
}
