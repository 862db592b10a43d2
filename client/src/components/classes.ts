/** `classes("pill", on && "on")` */
export const classes = (...names: unknown[]) => names.filter(Boolean).join(" ") || undefined;
