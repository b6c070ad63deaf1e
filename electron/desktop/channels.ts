export const channels = {
  send: 'toolroom:send',
  cancel: 'toolroom:cancel',
  progress: 'toolroom:progress',
  action: 'toolroom:action',
} as const;
