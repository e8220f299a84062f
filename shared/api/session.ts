export const sessionMethods = {};

export type SessionEvent = never;
