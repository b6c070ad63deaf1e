export const MIB = 1024 * 1024;

/** Sizes past which a call is refused. Each is above real use: 50,000 rows in and 100,000 rows out fit with room. */
export const limits = {
  paramsBytes: 64 * MIB,
  paramsDepth: 64,
  attachments: 200,
  attachmentBytes: 256 * MIB,
  answerBytes: 128 * MIB,
  /** Everything in an answer but its tables goes into the agent's conversation whole. */
  detailBytes: 4 * MIB,
  printedBytes: 64 * 1024,
  /** In one request to the API. Fields travel as text, so their rows do not count. */
  listEntries: 100_000,
  requestValues: 2_000_000,
  mcpMessageBytes: 128 * MIB,
  /** MCP over HTTP carries attachments inside its JSON. */
  mcpRequestBytes: 32 * MIB,
  mcpRequestObjects: 500_000,
  inlineAttachmentBytes: 20 * MIB,
  /** For `tool_rows`, of each employee on a computer and of each key on a server. */
  keptRowsBytes: 256 * MIB,
  keptRowsMs: 24 * 60 * 60_000,
  /** A spreadsheet that is read into a `jsonl` field. 500,000 rows of 12 columns fit. */
  sheetBytes: 64 * MIB,
  sheetUnpackedBytes: 512 * MIB,
  sheetRows: 1_048_576,
  sheetMemoryBytes: 1024 * MIB,
  sheetMs: 120_000,
  poolSteps: 1000,
  schedules: 100,
  scheduleBytes: 256 * 1024,
  sqlBytes: 16 * MIB,
  sqlTokens: 500_000,
  /** While a MyISAM table is being read, the shop cannot write an order to it. */
  sqlReadMs: 5000,
  rehearsalRowsPerTable: 500_000,
  webRequests: 500,
  webRedirects: 20,
  /** Of a request, and of an answer once it is unpacked. */
  webBodyBytes: 32 * MIB,
  /** A held call keeps all of these. */
  webCallBytes: 64 * MIB,
  downloadMs: 120_000,
} as const;

export function inMegabytes(bytes: number): string {
  return `${Math.ceil(bytes / MIB)} MB`;
}
