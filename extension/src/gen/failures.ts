// Generated from the hub's failure.Define calls by `make generate`.
export const failures = {} as const;
