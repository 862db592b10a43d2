export const pause = (ms: number) => new Promise((wake) => setTimeout(wake, ms));
