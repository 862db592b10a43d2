// Made from the Python types by `make lint`. A build does without them.
export type * from "../../generated/api";
