import { type Problem, problemWording } from '../../../shared/registry/saveProblems.ts';
import { currentLanguage } from '../../platform/defineMessages.ts';

export function problemText(problem: Pick<Problem, 'code' | 'detail'>): string {
  return problemWording(problem)[currentLanguage()];
}
