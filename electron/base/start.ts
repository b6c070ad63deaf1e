#!/usr/bin/env node
// Built once under each program's name, such as `dist/cli.js`, and starts the bundle of that name.
import { basename } from 'node:path';
import { requireCached } from './codeCache.ts';
import { shippedPath } from './paths.ts';

requireCached(shippedPath('dist/chunks', `${basename(import.meta.filename, '.js')}.cjs`));
