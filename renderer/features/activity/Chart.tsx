import { Box, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { sumBy } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { ActivityBucket } from '../../../shared/api/activity.ts';
import { formatNumber } from '../../platform/format.ts';
import { formatAs, formatMs } from '../../ui/calls/format.ts';
import { type Filters, setFilters } from './filters.ts';
import { t } from './messages.ts';
import { chartQuery } from './queries.ts';

const HEIGHT = 52;
/** So that a short history is not drawn as a few wide bars. */
const FEWEST_STEPS = 30;

type Layer = { color: string; heightOf: (bucket: ActivityBucket) => number };

type BarsProps = {
  title: string;
  figures: ReactNode;
  /** Later layers are drawn over earlier ones, on the scale of the first. */
  layers: [Layer, ...Layer[]];
  describe: (bucket: ActivityBucket) => string;
  formatTop: (value: number) => string;
  chart: { buckets: ActivityBucket[]; since: number; stepMs: number; steps: number };
  chosenAt?: number;
};

function labelOf(at: number): string {
  return formatAs(at, { month: 'short', day: 'numeric', hour: '2-digit', minute: '2-digit' });
}

function Bars({ title, figures, layers, describe, formatTop, chart, chosenAt }: BarsProps): ReactNode {
  const { buckets, stepMs } = chart;
  const steps = Math.max(chart.steps, FEWEST_STEPS);
  const since = chart.since - (steps - chart.steps) * stepMs;
  const top = Math.max(0, ...buckets.map(layers[0].heightOf));
  return (
    <Box component="figure" aria-label={title} sx={{ m: 0, flex: 1, minWidth: 0 }}>
      <Box
        component="figcaption"
        sx={{ display: 'flex', alignItems: 'baseline', gap: 1.5, mb: 0.5, whiteSpace: 'nowrap' }}
      >
        {figures}
        <Typography variant="caption" noWrap sx={{ ml: 'auto', color: 'text.secondary' }}>
          {top > 0 && t('tallestBar', { value: formatTop(top) })}
        </Typography>
      </Box>
      <Box
        component="svg"
        aria-hidden
        viewBox={`0 0 ${steps} ${HEIGHT}`}
        preserveAspectRatio="none"
        sx={{
          display: 'block',
          width: 1,
          height: HEIGHT,
          borderBottom: 1,
          borderColor: 'divider',
          '& g': { cursor: 'pointer' },
          '& g:hover': { opacity: 0.7 },
        }}
      >
        {buckets.map((bucket) => {
          const x = (bucket.at - since) / stepMs;
          const stretch = bucket.at === chosenAt ? undefined : { since: bucket.at, until: bucket.at + stepMs };
          return (
            // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the pointer; the filters and pages reach the same calls.
            <g
              key={bucket.at}
              opacity={chosenAt === undefined || !stretch ? 1 : 0.35}
              onClick={() => setFilters({ stretch })}
            >
              <title>{`${labelOf(bucket.at)}\n${describe(bucket)}`}</title>
              <rect x={x} width={1} height={HEIGHT} fill="transparent" />
              {layers.map(({ color, heightOf }) => {
                const height = heightOf(bucket) > 0 ? Math.max(2, (heightOf(bucket) / top) * HEIGHT) : 0;
                return (
                  <rect
                    key={color}
                    x={x + 0.1}
                    y={HEIGHT - height}
                    width={0.8}
                    height={height}
                    fill={`var(--mui-palette-${color})`}
                  />
                );
              })}
            </g>
          );
        })}
      </Box>
      <Box sx={{ display: 'flex', justifyContent: 'space-between', typography: 'caption', color: 'text.secondary' }}>
        <span>{labelOf(since)}</span>
        <span>{t('now')}</span>
      </Box>
    </Box>
  );
}

function Figure({ label, value, color }: { label: string; value: string; color?: string }): ReactNode {
  return (
    <Typography variant="caption" sx={{ color: 'text.secondary' }}>
      {label}{' '}
      <Typography component="b" variant="subtitle1" sx={{ color: color ?? 'text.primary' }}>
        {value}
      </Typography>
    </Typography>
  );
}

export function Chart({ filters }: { filters: Filters }): ReactNode {
  const chart = useQuery(chartQuery(filters)).data;
  if (!chart) return <Box sx={{ height: 114, flex: 'none' }} />;
  const { buckets } = chart;
  const calls = sumBy(buckets, (bucket) => bucket.calls);
  const meanMs = sumBy(buckets, (bucket) => bucket.meanMs * bucket.calls) / (calls || 1);
  const common = { chart, chosenAt: filters.stretch?.since };
  return (
    <Box sx={{ display: 'flex', gap: 4, px: 2, pt: 1.5, pb: 0.5, flex: 'none' }}>
      <Bars
        {...common}
        title={t('calls')}
        figures={
          <>
            <Figure label={t('calls')} value={formatNumber(calls)} color="primary.main" />
            <Figure
              label={t('notDone')}
              value={formatNumber(sumBy(buckets, ({ refused }) => refused))}
              color="error.main"
            />
          </>
        }
        layers={[
          { color: 'primary-main', heightOf: (bucket) => bucket.calls },
          { color: 'error-main', heightOf: (bucket) => bucket.refused },
        ]}
        describe={(bucket) =>
          `${t('calls')}: ${formatNumber(bucket.calls)}\n${t('notDone')}: ${formatNumber(bucket.refused)}`
        }
        formatTop={formatNumber}
      />
      <Bars
        {...common}
        title={t('meanTime')}
        figures={
          <>
            <Figure label={t('meanTime')} value={formatMs(meanMs)} />
            <Figure label={t('slowest')} value={formatMs(Math.max(0, ...buckets.map(({ maxMs }) => maxMs)))} />
          </>
        }
        layers={[{ color: 'text-disabled', heightOf: (bucket) => bucket.meanMs }]}
        describe={(bucket) =>
          `${t('meanTime')}: ${formatMs(bucket.meanMs)}\n${t('slowest')}: ${formatMs(bucket.maxMs)}`
        }
        formatTop={formatMs}
      />
    </Box>
  );
}
