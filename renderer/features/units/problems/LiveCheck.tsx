import { useQuery } from '@tanstack/react-query';
import { delay } from 'es-toolkit';
import { useEffect, useMemo } from 'react';
import { checkInSteps, errorsFirst } from '../../../../shared/check/check.ts';
import type { Finding } from '../../../../shared/check/finding.ts';
import { checkHosts } from '../../../../shared/check/hostRules.ts';
import { manifestNameOf } from '../../../../shared/units/manifest.ts';
import { manifestStateOf, type Unit, type Units } from '../../../../shared/units/unit.ts';
import { useRegistry } from '../../../model/draft/registry.ts';
import { useRight } from '../../../model/session.ts';
import { useChecked } from '../../../model/units/checked.ts';
import { useTabs } from '../../../model/units/openModule.ts';
import { unitIndexQuery } from '../../../model/units/queries.ts';
import { type UnsavedFile, unsavedUnits, useUnsaved } from '../../../model/units/unsaved.ts';
import { queryClient } from '../../../platform/queryClient.ts';
import { allowedHostsQuery } from '../../web/queries.ts';
import { analysisQuery } from '../queries.ts';

const TYPING_PAUSE_MS = 300;
const DISK_POLL_MS = 4000;
/** A large registry is checked in turns of this length, so that keys and clicks get through. */
const TURN_MS = 10;

async function withUnsaved(saved: Units, files: Record<string, UnsavedFile>): Promise<Units> {
  const units = new Map<string, Unit>(saved);
  for (const name of unsavedUnits(files)) {
    const [text, manifest] = [files[name]?.text, files[manifestNameOf(name)]?.text];
    let unit = saved.get(name);
    if (text !== undefined) {
      const analysis = await queryClient.fetchQuery(analysisQuery(name, text));
      unit = { name, ...manifestStateOf(name, null), ...unit, ...analysis, readProblem: null };
    }
    if (unit) units.set(name, manifest === undefined ? unit : { ...unit, ...manifestStateOf(name, manifest) });
  }
  return units;
}

/** Checks the drafts again whenever they or the files on disk change. It draws nothing. */
export function LiveCheck(): null {
  const { nodes, commands, fields } = useRegistry();
  // No finding depends on a grant, so ticking one checks nothing again.
  const registry = useMemo(() => ({ nodes, commands, fields, grants: [] }), [nodes, commands, fields]);
  const [mayRead, maySave] = [useRight('readModules'), useRight('saveModules')];
  const { data, error } = useQuery({ ...unitIndexQuery, enabled: mayRead, refetchInterval: DISK_POLL_MS });
  const saved = data?.units;
  const mayView = useRight('viewRegistry');
  const hosts = useQuery({ ...allowedHostsQuery, enabled: mayRead && mayView }).data;
  const files = useUnsaved((state) => state.files);
  const open = useTabs((state) => state.open);

  useEffect(() => {
    if (mayRead && !saved && !error) return;
    let isCurrent = true;
    const run = async (): Promise<void> => {
      const units = saved ? await withUnsaved(saved, maySave ? files : {}) : null;
      const steps: Finding[][] = [];
      let turnEnds = performance.now() + TURN_MS;
      for (const step of checkInSteps(registry, units, [...open, ...unsavedUnits(files)])) {
        if (!isCurrent) return;
        steps.push(step);
        if (performance.now() < turnEnds) continue;
        await delay(0);
        turnEnds = performance.now() + TURN_MS;
      }
      if (units && hosts) steps.push(checkHosts(registry, units, hosts));
      if (isCurrent) useChecked.setState({ findings: errorsFirst(steps), units: units ?? new Map(), error });
    };
    const fail = (cause: unknown): unknown => isCurrent && useChecked.setState({ error: cause });
    const timer = setTimeout(() => run().catch(fail), useChecked.getState().findings ? TYPING_PAUSE_MS : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [registry, mayRead, maySave, saved, error, files, open, hosts]);

  return null;
}
