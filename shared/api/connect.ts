export const connectMethods = {};

export type ConnectEvent = never;
