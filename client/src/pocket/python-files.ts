export type Archive = "app" | "numpy" | "solutions";

/** The build supplies it. */
declare const PYTHON_FILES: Record<"runtime" | "library" | Archive, string>;

/** Their paths in the site, each of which changes with its contents. */
export const pythonFiles = PYTHON_FILES;
