import { KeyRound, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const SIZES = { everything: 13, flag: 12 } as const;

/** Drawn once, for hundreds of cells to refer to. */
export const markShapes = (
  <svg aria-hidden width={0} height={0} style={{ position: 'absolute' }}>
    <defs>
      <KeyRound id="access-everything" size={SIZES.everything} />
      <TriangleAlert id="access-flag" size={SIZES.flag} />
    </defs>
  </svg>
);

export function Mark({ name, className }: { name: keyof typeof SIZES; className?: string }): ReactNode {
  return (
    <svg aria-hidden width={SIZES[name]} height={SIZES[name]} className={className}>
      <use href={`#access-${name}`} />
    </svg>
  );
}
