/** Bounds that apply to every format, set well above real use. `docs/formats.md` states them. */
export const LIMITS = {
  changeFileBytes: 128 * 2 ** 20,
  stateFileBytes: 480 * 2 ** 20,
  nesting: 256,
} as const;
