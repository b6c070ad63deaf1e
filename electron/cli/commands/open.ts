import type { Command } from 'commander';

export function addOpenCommands(_program: Command): void {}
