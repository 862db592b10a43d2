/** Whether this is the pocket edition: one device, and no server for others to join. */
export const POCKET = import.meta.env.MODE === "pocket";
