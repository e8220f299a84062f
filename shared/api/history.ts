export const historyMethods = {};

export type HistoryEvent = never;
